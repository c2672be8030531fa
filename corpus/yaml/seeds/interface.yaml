paths:
  /plants/{id}:
    get:
      tags: [plants, public]
      parameters:
        - { name: id, in: path, required: true }
        - { name: fields, in: query, schema: { type: array, items: { type: string } } }
      responses:
        200:
          $ref: '#/responses/Plant'
        "404": { description: No such plant }
schemas:
  Plant:
    required: [id, name]
    properties:
      id: { type: integer, minimum: 1 }
      light: { enum: [shade, half shade, sun], default: sun }
      code: { type: string, pattern: '^[A-Z]{2}-\d+$' }
