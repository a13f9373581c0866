"""Yut Nori: a scorekeeper for a real board, or a referee that knows the board and can play."""

from arcade.games.yut.game import Yut

__all__ = ["Yut"]
