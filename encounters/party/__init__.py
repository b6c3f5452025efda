"""The heroes from one fight to the next: who goes on, the file that holds them, and their rest."""
