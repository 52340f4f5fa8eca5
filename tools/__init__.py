"""How the site is built and checked. build.py is the way in."""
