"""Where entries come from: BFCL's releases, case files and data sets."""
