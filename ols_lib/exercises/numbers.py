"""Paper exercises whose answer is one number."""

from ols_lib.exercises.number_checker import Number

EXERCISES = {
    "variance_of_difference": Number(
        25,
        {
            "Variances add, even for a difference.": 7,
            "That is the standard deviation. Square it.": 5,
            "Square the standard deviations first.": 1,
        },
    ),
    "expected_square": Number(13, {"That is the square of the mean. Add the variance.": 9}),
    "rows_left": Number(
        5, {"That drops every row with any missing value.": 4, "One height is missing.": 6}
    ),
    "group_mean": Number(
        4.5, {"A missing value is skipped, and does not count as zero.": 3, "That is the sum.": 9}
    ),
    "label_or_position": Number(
        4, {"That is position 2, counted from 0. loc goes by the label.": 7}
    ),
    "one_residual": Number(
        -1, {"A residual is the measurement minus the prediction.": 1, "That is the prediction.": 3}
    ),
    "second_rmse": Number(
        3, {"That is its MAE.": 1.5, "That is its MSE.": 9, "Divide by n before the root.": 6}
    ),
    "best_constant": Number(3, {"That is the smallest SSE. Which C gives it?": 8}),
    "slope_through_origin": Number(
        1.4,
        {"That is the plain average of the slopes.": 2, "The weights are x squared, not x.": 5 / 3},
    ),
    "hat_entry": Number(
        0.2, {"That is A @ A.T. Divide by A.T @ A.": 1, "That is A.T @ A itself.": 5}
    ),
    "shared_coefficient": Number(0.5, {"That is the sum of the two coefficients.": 1}),
    "one_step_rate": Number(0.5, {"The gradient of the MSE has a factor of 2.": 1}),
    "kappa_in_millimetres": Number(
        1000, {"That is its square.": 1e6, "A condition number is never below 1.": 0.001}
    ),
    "digits_kept": Number(
        6, {"That is what QR keeps.": 11, "That is how many are lost.": 10}, within=0.5
    ),
    "rows_to_halve": Number(4, {"The standard error falls with the root of the sum.": 2}),
    "lone_leverage": Number(1, {"That is its residual.": 0}),
    "best_shrinkage": Number(0.8, {"The true value must be squared.": 2 / 3}),
    "against_gentoo": Number(
        -923.9,
        {"Chinstraps are the lighter.": 923.9, "That is the Adelies' coefficient.": -836.3},
        1.2,
    ),
    "triangle_r_squared": Number(
        0.9,
        {
            "The first entry belongs to the mean: leave it out.": 25 / 26,
            "Square the entries.": 0.75,
        },
    ),
    "short_slope": Number(
        -1,
        {
            "That is only the omitted-variable bias.": -3,
            "More sun goes with less rain: g is negative.": 5,
        },
    ),
    "reverse_slope": Number(
        0.18, {"The two lines are different lines.": 0.5, "The product is r squared, not r.": 0.3}
    ),
    "warmest_december": Number(
        25.138,
        {
            "That is for their mean. One December needs a prediction interval.": 24.253,
            "That is the forecast itself. Give the upper end of its interval.": 24.008,
        },
        within=0.01,
        label="the upper end of the interval",
    ),
    "carry_over": Number(
        -1.011,
        {"That tests a slope of 0.": 13.137, "Take the estimate minus 1, in that order.": 1.011},
        within=0.01,
        label="the t statistic",
    ),
    "worst_day": Number(
        0.692,
        {"That is the largest leverage.": 0.412},
        label="the largest Cook's distance",
    ),
    "cooling_slope": Number(
        0.817,
        {"That is with every day.": 1.295, "That is the slope of air_flow.": 0.889},
        label="the slope without that day",
    ),
    "office_rmse": Number(
        1.654,
        {"That is the training RMSE.": 1.478, "Take the root.": 2.735},
        label="the office's RMSE",
    ),
    "consultant_rmse": Number(
        1.733,
        {"That is the training RMSE.": 1.231, "Take the root.": 3.002},
        label="the consultant's RMSE",
    ),
    "father_slope": Number(
        0.393,
        {"That is the mother's slope.": 0.318},
        label="the father's slope",
    ),
    "parents_differ": Number(
        1.28,  # between the two kinds of clustered error, so that either passes
        {"That treats brothers and sisters as independent.": 1.70},
        within=0.035,
        label="the t statistic of the difference",
    ),
    "yearly_rise": Number(
        1.343,
        {"That averages the chunks' own slopes.": 1.248, "That is the first chunk alone.": 0.718},
        within=0.001,
        label="the yearly rise",
    ),
    "last_chunk": Number(
        2.194,
        {"A residual is the measurement minus the prediction.": -2.194},
        label="the last chunk's mean residual",
    ),
    "income_alone": Number(
        15.71,
        {"That is with party in the model.": 2.04, "That is for one step.": 1.57},
        within=0.05,
        in_percent=True,
        label="the rise with party left out",
    ),
    "through_party": Number(
        13.66,
        {"That is what remains, k1.": 2.04},
        within=0.07,
        in_percent=True,
        label="the part that goes through party",
    ),
    "effective_rows": Number(
        125,
        {
            "That is how many times the variance grows.": 4,
            "A row has one partner fewer than its group has rows.": 500 / 4.125,
            "That is the number of classes. A class is worth more than one pupil.": 20,
            "n / G is the size of a class, and not the number of classes.": 500 / 3.375,
        },
        within=0.5,
    ),
    "uncounted_means": Number(
        0.314,
        {
            "The variance is multiplied by that ratio. The standard error takes its root.": 0.444,
            "Fewer degrees of freedom make the standard error larger.": 0.157,
            "The slope uses up a degree of freedom too.": 0.272,
        },
    ),
    "father_se": Number(
        0.0372,
        {
            "That is the classical standard error. Children come in families.": 0.0287,
            "That is the plain clustered one. Add errors='HC3' for the jackknife.": 0.0364,
        },
        within=0.0003,
        label="the standard error of the father's slope",
    ),
    "brother_gap": Number(
        5.211,
        {
            "That compares all the sons with all the daughters. Add the families.": 5.130,
            "The family was read as a number. Use C(family) for its dummies.": 5.200,
            "Brothers are the taller.": -5.211,
        },
        within=0.002,
        label="a brother's lead over his sister",
    ),
    "three_steps_sd": Number(
        7.16,
        {
            "That is a random walk's. Here the earlier shocks have faded.": 8.66,
            "Add the variances, and not the standard deviations.": 12.2,
            "That is the variance. Take its root.": 51.24,
            "Square each weight.": 7.81,
            "That is for a year ahead. Give the one for three days.": 8.33,
            "That counts four shocks, and only three are still to come.": 7.60,
        },
        within=0.05,
    ),
    "nile_trend_se": Number(
        0.696,
        {"That is the classical standard error. Pass lags=4.": 0.522},
        within=0.006,
        label="the standard error of the trend",
    ),
    "nile_trend_after_step": Number(
        0.716,
        {
            "That is the slope without the dummy.": -2.714,
            "That is the size of the step.": -283.6,
            "The dummy should be 1 in 1899 too.": 0.512,
        },
        within=0.006,
        label="the trend with the dummy in the model",
    ),
    "long_run_level": Number(
        50,
        {
            "Both lags take the same value, so both slopes count.": -37.5,
            "That is the intercept.": 15,
        },
    ),
    "last_slope": Number(
        -0.5,
        {
            "A hinge's coefficient is a change of slope.": 0.5,
            "Both hinges are on.": -1,
            "That is only the change of slope at the last knot.": -1.5,
        },
    ),
    "wave_height": Number(5, {"The two waves peak at different times.": 7, "Take the root.": 25}),
    "sea_amplitude": Number(
        2.77,
        {
            "That is from trough to peak. Halve it.": 5.54,
            "Add the squares, and take the root.": 3.78,
        },
        within=0.006,
        label="the amplitude",
    ),
    "sea_peak": Number(
        2.01,
        {
            "That is the phase in radians. Turn it into months.": 1.05,
            "The sine's coefficient comes first in arctan2.": 0.99,
            "January is month 0.": 3.01,
        },
        within=0.011,
        label="the month number of the peak",
    ),
    "huber_weight": Number(
        0.25,
        {
            "That is the weight's reciprocal.": 4,
            "Do not square.": 1 / 16,
            "A weight is never negative. Use the residual's size.": -0.25,
        },
    ),
    "new_chance": Number(
        3 / 7,
        {"It is the odds that triple, not the probability.": 0.6, "Those are the odds.": 0.75},
    ),
    "visit_odds_ratio": Number(
        0.348,
        {
            "That is the ratio of the probabilities, and not of the odds.": 0.71,
            "That is the coefficient. Take its exponential.": -1.056,
            "That compares free care with paying. Turn it over.": 2.876,
        },
        label="the odds ratio",
    ),
    "visit_probability": Number(
        0.555,
        {"Those are the odds.": 1.246, "That is the logit.": 0.22, "That is for free care.": 0.782},
        0.0055,
        label="the probability for those who pay",
    ),
    "spring_error": Number(
        0.3,
        {
            "That is the variance. Take its root.": 0.09,
            "That is the load. Give the standard error there.": 4,
            "The covariance is missing.": 0.64,
            "The covariance counts twice.": 0.21**0.5,
        },
    ),
    "gravity_mean": Number(
        78.629,
        {
            "Weight each series by one over its variance.": 78.384,
            "That pools all the readings.": 78.889,
        },
        0.05,
        label="the weighted mean",
    ),
    "gravity_error": Number(
        1.028,
        {
            "That trusts the bars. Rescale it.": 0.59,
            "Multiply by the root of the reduced chi-squared.": 1.792,
        },
        0.006,
        label="its standard error",
    ),
    "adjusted_variance": Number(
        6,
        {
            "That is the variance before the adjustment.": 9,
            "The excess contains this angle's own error, so they are not independent.": 12,
            "The other two angles bring some error too.": 4,
        },
    ),
    "hils_first": Number(
        49.857,
        {
            "That is the angle as measured. Adjust it.": 49.804,
            "That gives every angle the same weight.": 49.923,
            "Multiply the rows by the roots of the counts.": 49.821,
            "The two parts must add up to the first angle too.": 49.806,
        },
        within=0.001,
        label="the seconds of the first angle",
    ),
    "hils_second": Number(
        8.551,
        {
            "That is the angle as measured. Adjust it.": 8.568,
            "That gives every angle the same weight.": 8.521,
            "Multiply the rows by the roots of the counts.": 8.5736,
            "The two parts must add up to the first angle too.": 8.582,
        },
        within=0.001,
        label="the seconds of the second angle",
    ),
}
