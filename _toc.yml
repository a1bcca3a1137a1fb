format: jb-book
root: book/intro
parts:
  - caption: Part I. The method
    chapters:
      - file: book/01-hyperplane
      - file: book/02-why-squares
      - file: book/03-differentiating
      - file: book/04-normal-equation
      - file: book/05-pseudoinverse
      - file: book/06-gradient-descent
        sections:
          - file: book/06b-going-faster
  - caption: Part II. Trusting the answer
    chapters:
      - file: book/07-floating-point
        sections:
          - file: book/07b-qr
      - file: book/08-uncertainty
        sections:
          - file: book/08b-intervals-and-tests
          - file: book/08c-predictions-and-assumptions
      - file: book/09-diagnostics
        sections:
          - file: book/09b-unequal-noise
          - file: book/09c-the-wrong-columns
      - file: book/10-overfitting
        sections:
          - file: book/10b-cross-validation
          - file: book/10c-ridge
  - caption: Part III. Real work
    chapters:
      - file: book/11-your-own-data
      - file: book/12-bigger-than-memory
  - caption: Part IV. Further
    chapters:
      - file: book/13-what-a-coefficient-means
        sections:
          - file: book/13b-which-columns-belong
      - file: book/14-related-rows
        sections:
          - file: book/14b-fixed-effects
      - file: book/15-curves
        sections:
          - file: book/15b-seasons-and-forecasts
      - file: book/16-inside-other-methods
        sections:
          - file: book/16b-the-lasso
          - file: book/16c-neural-networks
  - caption: Part V. At work
    chapters:
      - file: book/17-time-series
        sections:
          - file: book/17b-autoregression
          - file: book/17c-a-seasonal-forecast
      - file: book/18-measurements
        sections:
          - file: book/18b-errors-and-calibration
          - file: book/18c-fitting-curves
      - file: book/19-constraints-and-inverse-problems
        sections:
          - file: book/19b-inverse-problems
  - caption: On your own
    chapters:
      - file: book/other-tools
      - file: book/project-prediction
      - file: book/project-explanation
      - file: book/project-library
  - caption: Primers
    chapters:
      - file: book/primer
        sections:
          - file: book/primer-b
          - file: book/primer-c
      - file: book/primer-probability
        sections:
          - file: book/primer-probability-b
      - file: book/primer-pandas
  - caption: For looking up
    chapters:
      - file: book/formulas
      - file: book/glossary
      - file: book/which-method
      - file: book/teachers
      - file: book/api
      - file: book/history
      - file: book/references
