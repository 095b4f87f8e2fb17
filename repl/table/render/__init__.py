"""What a seat is shown, as styled lines."""
