"""The figures of lesson 3: probabilities, losses, boundaries, overfitting and the start."""
