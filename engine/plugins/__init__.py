"""Plug-ins, the games of the kit that are not part of cardhall: loading and checking them."""
