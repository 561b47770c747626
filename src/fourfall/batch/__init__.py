"""Files of positions or dates, as people save them: decoding and streaming."""
