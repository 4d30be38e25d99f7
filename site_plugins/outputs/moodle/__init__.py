"""A course's exercises as Moodle XML. Each choice here follows the source of Moodle's importer."""
