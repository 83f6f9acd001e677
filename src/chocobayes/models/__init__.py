"""The statistical models: of the level over time in `level/`, and of independent packs here."""
