"""Pictures of the graph, as plain vertices and edges."""
