.PHONY: catalogues contact-sheets

catalogues: $(VENV)/dev.ok ## Bring the translations up to date with the source (NEW=fr starts a language)
	$(BIN)/python -m translations.update $(NEW)

contact-sheets: $(VENV)/dev.ok ## Draw every screen, in each language and on each panel, into build/sheets
	$(BIN)/python -m tests.text.contact_sheets build/sheets
