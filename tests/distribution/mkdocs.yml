# Only the GitHub workflow builds this course, since it needs the host of Pyodide's own packages.
site_name: Bibliothèques
theme: material
plugins:
  - lesson:
      pedantic: true
      requirements: [matplotlib, pandas, scipy, scikit-learn]
