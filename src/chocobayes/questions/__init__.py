"""What people weigh packs to learn, worked out from the fits."""
