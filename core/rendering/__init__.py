"""Renders marks, planes, charts and controls as SVG and HTML."""
