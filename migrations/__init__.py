"""The schema, as sqlite-utils migrations. Installed as `wordchain_db.migrations`."""
