"""The hall's SQLite file: running games, the record of ended ones, meets and ratings."""
