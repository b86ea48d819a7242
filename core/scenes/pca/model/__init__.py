"""The PCA and LDA of a table, and the PCA of the draggable points and of a typed covariance matrix."""
