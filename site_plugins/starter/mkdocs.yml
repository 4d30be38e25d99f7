site_name: Mon cours
site_url: !ENV [SITE_URL, ""]

theme:
  name: material
  language: fr
  features: [navigation.footer, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: { icon: material/weather-night, name: Passer au thème sombre }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Passer au thème clair }

plugins:
  - search
  - lesson:
      textbook: true
      pedantic: true
      # requirements: [numpy, matplotlib]
      # notebooks: ["*.ipynb"]
      # bibliography: references.bib
