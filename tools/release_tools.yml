# Apart from environment.yml, since a change to that one has everything built again.
name: alluvium-release-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7.12
  - patchelf=0.19.2
  - ruff=0.16.9
  - mypy=2.3.0
