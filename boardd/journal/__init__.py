"""The record on disk, from which every game can be played again."""
