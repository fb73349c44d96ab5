"""From a board's wire to signals: transports move bytes, and each family decodes its own."""
