"""What the page draws, as plain data: the geometry is worked out here, and the page only paints it."""
