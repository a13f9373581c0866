"""Service mode. Each module beside `menu` gives it some entries, through a function `items`."""
