"""The debiasing methods, one a file. `jaxfair.config.schema` lists them."""
