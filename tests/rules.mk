.PHONY: lint-js
NODE_MODULES := node_modules/.package-lock.json

# The scripts in exempt.txt are older than these checks. tsc has to read them, since newer ones import them,
# so its findings in them are dropped.
lint-js: $(NODE_MODULES) ## Check the style and types of the JavaScript
	node_modules/.bin/eslint --max-warnings 0
	node_modules/.bin/tsc --checkJs --pretty false 2>&1 | awk -F '(' \
		'NR == FNR { exempt[$$0]; next } /^[^ ]/ { drop = $$1 in exempt } !drop { print; failed = 1 } END { exit failed }' \
		tests/js/exempt.txt -

$(NODE_MODULES): package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node.js: sudo apt install nodejs npm"; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
