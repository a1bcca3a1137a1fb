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
  - caption: Part II. Trusting the answer
    chapters:
      - file: book/07-floating-point
      - file: book/08-uncertainty
        sections:
          - file: book/08b-intervals-and-tests
          - file: book/08c-predictions-and-assumptions
      - file: book/09-diagnostics
      - file: book/10-overfitting
  - caption: Part III. Real work
    chapters:
      - file: book/11-your-own-data
      - file: book/12-bigger-than-memory
  - caption: Part IV. Further
    chapters:
      - file: book/13-what-a-coefficient-means
      - file: book/14-related-rows
      - file: book/15-curves
      - file: book/16-inside-other-methods
  - caption: Part V. At work
    chapters:
      - file: book/17-time-series
      - file: book/18-measurements
      - file: book/19-constraints-and-inverse-problems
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
