"""Mechanisms that any feature may use, and that know nothing of solitaire."""
