site_name: Réseaux de neurones
site_description: Un cours sur les réseaux de neurones, du neurone au transformeur, où chaque affirmation se vérifie à la main.
site_url: !ENV [SITE_URL, ""]

theme:
  name: material
  language: fr
  font: false
  favicon: assets/icone.svg
  logo: assets/icone.svg
  features:
    - navigation.footer
    - navigation.instant
    - search.highlight
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: { icon: material/weather-night, name: Passer au thème sombre }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Passer au thème clair }

extra:
  generator: false
extra_css:
  - assets/site.css

nav:
  - Accueil: index.md
  - Ce que calcule un réseau: lecons/ce-que-calcule-un-reseau.md
  - Rétropropagation et descente de gradient: lecons/retropropagation.md
  - Classer et généraliser: lecons/classer-et-generaliser.md
  - La forme des données choisit la couche: lecons/convolutions-et-recurrence.md
  - Dériver automatiquement: lecons/derivation-automatique.md
  - Entraîner un réseau profond: lecons/entrainer-un-reseau-profond.md
  - Lire des chiffres: lecons/lire-des-chiffres.md
  - Prédire la lettre suivante: lecons/predire-la-lettre-suivante.md
  - L’attention et le transformeur: lecons/attention.md
  - Atelier: atelier.md
  - Glossaire: glossaire.md
  - Pour les enseignants:
      - Écrire une leçon: ecrire-une-lecon.md
      - Écrire des exercices: ecrire-des-exercices.md
      - Écrire des cellules Python: ecrire-des-cellules.md
      - En classe: en-classe.md
      - Galerie de figures: galerie.md
  - Licences: licences.md

exclude_docs: manual/
validation:
  anchors: warn

markdown_extensions:
  - attr_list
  - md_in_html
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true

plugins:
  - search
  - lesson:
      textbook: true
      pedantic: true
      slides: true
      bibliography: docs/references.bib
      macros:
        R: '\mathbb{R}'
      requirements:
        - numpy==2.6.0
