"""All I/O for the domain: the city guide, users' files, outside services and storage."""
