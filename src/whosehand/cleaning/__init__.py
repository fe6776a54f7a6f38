"""Pure string steps, and the recipe that chooses among them."""

from whosehand.cleaning.arabic import without_arabic_marks
from whosehand.cleaning.recipe import Recipe
from whosehand.cleaning.steps import PRESETS, STEPS

__all__ = ["PRESETS", "STEPS", "Recipe", "without_arabic_marks"]
