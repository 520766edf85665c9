"""Hindi, Marathi and Bengali: a dictionary linked to English, and roles from case markers."""
