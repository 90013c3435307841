"""Datasette plugin with solver, maker and game pages for any open wcdb database. These are its hooks."""

from wordchain_db.web.browsing import (
    extra_template_vars,
    filters_from_request,
    get_metadata,
    handle_exception,
    menu_links,
    startup,
    top_homepage,
)
from wordchain_db.web.recipes import canned_queries, extra_css_urls, permission_allowed, permission_resources_sql
from wordchain_db.web.routes import register_routes, skip_csrf
from wordchain_db.web.sql_functions import prepare_connection
