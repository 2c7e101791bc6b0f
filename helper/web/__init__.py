"""The web page and the JSON API behind it. `app.create_app` puts them together."""
