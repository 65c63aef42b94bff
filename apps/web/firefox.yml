name: alluvium-firefox
channels:
  - conda-forge
  - nodefaults
dependencies:
  - firefox=157.0
  - geckodriver=0.37.1
