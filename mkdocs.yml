# One edition of the book. `attnbook build` runs it once per language; alone, `mkdocs build` and
# `mkdocs serve` make the language that ATTNBOOK_LANGUAGE names.
site_name: attnbook # in the header; each edition's title is among the plugin's settings
site_dir: build/mkdocs # MkDocs empties this folder, so it is not the site/ of `make site`
repo_url: !ENV [ATTNBOOK_REPO_URL, null]

extra:
  generator: false

theme:
  name: material
  custom_dir: docs/theme
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.annotate
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.integrate
  # The book's own colours are "custom". docs/theme/partials/words.html translates the names.
  palette:
    - media: (prefers-color-scheme)
      primary: custom
      accent: custom
      toggle: { icon: material/brightness-auto, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to light mode }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Follow the system }

extra_css:
  - assets/maths/maths.css
  - assets/figures/palette.css
  - assets/figures/figures.css
extra_javascript:
  - { path: assets/figures/figures.js, type: module }

plugins: # search is the book's own
  - attnbook:
      language: !ENV [ATTNBOOK_LANGUAGE, ja]
      address: !ENV [ATTNBOOK_SITE_URL, null] # where the folder with ja/ and en/ is served
      # Chapters are ordered by their front matter. Other pages go in this order, then by name.
      order:
        - context-vector-by-hand
        - attention-from-scratch
        - kv-cache-from-scratch
        - tiny-gpt-from-scratch
        - questions
        - teaching
        - toolkit
        - api
        - figures
        - glossary
        - references
      editions:
        ja:
          name: Attentionと文脈ベクトル
          figure: 図{}
          notebooks: ノートブック
          look_up: 資料
          source: ソースコード
          in_the_book: 本文で見る
          parts: {1: 第1部　仕組みをつかむ, 4: 第2部　実験で確かめる, 8: 第3部　チャットモデルの中へ, 11: 第4部　自分で育てる}
        en:
          name: Attention and the Context Vector
          figure: "Figure\_{}"
          notebooks: Notebooks
          look_up: Reference
          source: Source
          in_the_book: See it in the text
          parts: {1: "Part I: The idea", 4: "Part II: Putting it to the test", 8: "Part III: Inside a chat model", 11: "Part IV: Training your own"}
  - mkdocs-jupyter: # attnbook runs each notebook, and caches what this renders
      include: ["*.ipynb"]
      ignore: ["*.md", "*.py"]
      execute: false
      cache: false

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - sane_lists
  - tables
  - toc: { permalink: "#", toc_depth: 2 }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

validation:
  nav: { omitted_files: ignore }
  links: { anchors: warn, absolute_links: warn, unrecognized_links: warn }
