"""Tools that keep the catalogues in arcade/text/catalogues up to date."""
