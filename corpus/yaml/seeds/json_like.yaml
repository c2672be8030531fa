{
  "name": "lantern",
  "tight":1,
  "tags": ["paper", "red"],
  "size": {"width": 20.5, "height": 3e1},
  "parts": [{"id": 1, "spare": null}, {"id": 2, "spare": false}]
}
