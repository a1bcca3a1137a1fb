title: Least squares, from the picture to the last digit
author: The course's authors
copyright: "2026"
only_build_toc_files: true
# `only_build_toc_files` alone would still walk through .venv.
exclude_patterns: [".*", "**/.*", _build, README.md, benchmarks, binder, dist, docs, node_modules, ols_lib, publishing, tests, web]

execute:
  execute_notebooks: "off" # the committed outputs are the book, and nbval checks them

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

launch_buttons:
  notebook_interface: jupyterlab # book/_ext/course_site.py adds the buttons once it knows the repository

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx-mathjax-offline]
  local_extensions:
    course_site: book/_ext
    site_assets: book/_ext
    site_live: book/_ext
    site_reference: book/_ext
    site_search: book/_ext
    site_slides: book/_ext
    site_terms: book/_ext
    site_work: book/_ext
  recursive_update: true
  config:
    language: en
    html_static_path: [book/_static]
    html_css_files: [book.css, work.css, live.css]
    html_favicon: book/_static/icon.svg
    html_extra_path: [book/favicon.ico] # asked for by what names no icon, such as licences.txt
    html_show_copyright: false
    html_context: { default_mode: auto } # left unset, the theme logs an error on every page
    myst_heading_anchors: 3
    # An interactive figure's data is for site_work.py, and a browser test counts them.
    suppress_warnings: [mystnb.unknown_mime_type]
    copybutton_prompt_text: '>>> |\.\.\. ?'
    copybutton_prompt_is_regexp: true
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_ivar: true
    toc_object_entries_show_parents: hide
    html_theme_options:
      navbar_persistent: [] # otherwise the phone menu is dead, and search shows twice
      enable_search_shortcuts: false # Sphinx would take `/` and Escape from the editors
      back_to_top_button: false # it would cover the reply to what the reader is doing
      home_page_in_toc: true
