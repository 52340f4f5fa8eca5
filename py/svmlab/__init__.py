"""Support vector machines, solved, proven and explained."""
