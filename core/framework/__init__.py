"""What a lesson is built on: its record, URL parameters and events."""
