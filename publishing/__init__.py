"""What is made from the built site and the notebooks: the PDF, and the copies for Colab."""
