"""One module for each part of the cabinet. Drivers know no game and no engine."""
