category: orders
functions:
  - name: ship
    description: Ship a parcel.
    parameters:
      type: object
      properties:
        country: {type: string}
        code: {type: string}
        day: {type: string}
        time: {type: string}
        kilos: {type: number}
        insured: {type: boolean, default: false}
      required: [country]
cases:
  - id: to_norway
    question: Ship parcel 007 of 1.5 kg to Tromsø on 2024-01-05 at 12:30.
    expect:
      ship:
        country: NO
        code: 007
        day: 2024-01-05
        time: 12:30
        kilos: 1.5
  - id: 寄到中国
    question: |
      寄一个两公斤的包裹到中国。
      请上保险。
    expect:
      ship:
        country: {one_of: [CN, 中国]}
        kilos: 2
        insured: true
