"""Replies that were written elsewhere, as people save them."""
