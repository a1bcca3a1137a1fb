"""The book's figures. Only `diagnostics` and `effects` are public: the rest are the chapters'."""

# ruff: noqa: F401
from ols_lib.plots.effect import effects
from ols_lib.plots.illustrations.blurring import blurred_waves, pictures
from ols_lib.plots.illustrations.charts import (
    bands,
    bars,
    clouds,
    curves,
    estimates,
    groups,
    histograms,
    intervals,
    many_lines,
    panels,
    scatter,
)
from ols_lib.plots.illustrations.constraints import touching, trade_off
from ols_lib.plots.illustrations.diagrams import (
    causes,
    fillings,
    float_grid,
    merging,
    product_shapes,
    tree,
)
from ols_lib.plots.illustrations.factorising import orthogonalising, reflection
from ols_lib.plots.illustrations.geometry import (
    arrows,
    cloud,
    descent_paths,
    equations,
    flat_lines,
    pair_lines,
    shortest_solution,
    slices,
    slide_and_tilt,
    squares,
    stretching,
    weighted_planes,
)
from ols_lib.plots.illustrations.grouped_rows import held_out_rows, one_group, within_groups
from ols_lib.plots.illustrations.listing import source
from ols_lib.plots.illustrations.measuring import error_bars, read_backwards, reciprocals, searches
from ols_lib.plots.illustrations.other_losses import diamond_and_circle, hidden_units, side_by_side
from ols_lib.plots.illustrations.own_data import forecasts, held_out, overview
from ols_lib.plots.illustrations.splines import basis_columns, hinge
from ols_lib.plots.illustrations.time_series import autocorrelations, forecast_band, many_paths
from ols_lib.plots.illustrations.timelines import timeline, tracks
from ols_lib.plots.interactive.autoregression import two_lags
from ols_lib.plots.interactive.beacons import error_ellipse
from ols_lib.plots.interactive.dragging import (
    line_by_hand,
    one_free_point,
    start_anywhere,
    under_polynomials,
)
from ols_lib.plots.interactive.geometry_sliders import (
    learning_rate,
    moving_squares,
    penalty,
    plane,
    projection,
    valley,
)
from ols_lib.plots.interactive.sharpening import sharpening
from ols_lib.plots.interactive.statistics_sliders import correlated, shared_noise, stepped
from ols_lib.plots.residual_panels import diagnostics

__all__ = ["diagnostics", "effects"]
