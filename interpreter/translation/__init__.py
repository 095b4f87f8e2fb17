"""Translations: reading them, looking wording up in them, and finding their gaps and mistakes."""
