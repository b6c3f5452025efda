"""What a person touches: the command line, the screens, line mode and SSH."""
