"""The HTTP and WebSocket routes that connect a live view in the browser to its lesson."""
