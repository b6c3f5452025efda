"""Looking ahead: which answer to a prompt wins most often, when tactics play the rest of the fight."""
