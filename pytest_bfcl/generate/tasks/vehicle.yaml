backend: "bfcl:VehicleControlAPI"
config:
  random_seed: "{{ between(1, 99999) }}"
  fuelLevel: "{{ between(4, 18) * 1.0 }}"
  batteryVoltage: "{{ cents(12, 13) }}"
  engineState: "{{ pick(['stopped', 'stopped', 'running']) }}"
  doorStatus:
    driver: unlocked
    passenger: &either "{{ pick(['locked', 'unlocked']) }}"
    rear_left: *either
    rear_right: locked
  headLightStatus: "{{ pick(['on', 'off']) }}"
  parkingBrakeStatus: released
  frontLeftTirePressure: &pressure "{{ between(29, 36) * 1.0 }}"
  frontRightTirePressure: *pressure
  rearLeftTirePressure: *pressure
  rearRightTirePressure: *pressure
tasks:
  - name: lock
    when: state.remainingUnlockedDoors
    calls: {lockDoors: {unlock: false, door: [driver, passenger, rear_left, rear_right]}}
    only_way: true
    ask: ["Lock all the doors of the car.", "Make sure that every door is locked."]
  - name: unlock
    let: {door: "{{ pick(state.doorStatus | dictsort | selectattr(1, 'eq', 'locked'))[0] }}"}
    when: state.engine_state == 'stopped'
    calls: {lockDoors: {unlock: true, door: ["{{ door }}"]}}
    only_way: true
    ask: ["Unlock the {{ door | replace('_', ' ') }} door.", "Someone wants to get in. Unlock just the {{ door | replace('_', ' ') }} door."]
  - name: start
    level: 2
    skills: unstated_step
    when: state.engine_state == 'stopped'
    calls:
      - {lockDoors: {unlock: false, door: "{{ state.doorStatus | dictsort | selectattr(1, 'eq', 'unlocked') | map(attribute=0) | list }}"}, when: state.remainingUnlockedDoors}
      - {pressBrakePedal: {pedalPosition: 1}}
      - {startEngine: {ignitionMode: START}}
    ask: ["Start the engine.", "Time to go. Get the engine running."]
  - name: cruise
    level: 2
    when: state.engine_state == 'running'
    let: {speed: "{{ between(9, 15) * 5 }}", gap: "{{ between(81, 149) }}"}
    calls: {setCruiseControl: {speed: "{{ speed }}", activate: true, distanceToNextVehicle: "{{ gap }}"}}
    only_way: true
    ask: ["Turn on cruise control at {{ speed }} miles an hour, {{ gap }} metres behind the next car. Touch nothing else."]
    without: {value: gap, ask: ["Turn on cruise control at {{ speed }} miles an hour, with the gap that I like. Touch nothing else."], answer: ["I like {{ gap }} metres."]}
  - name: refuel
    when: state.fuelLevel < 25
    let: {gallons: "{{ between(19, 24) }}"}
    calls: {fillFuelTank: {fuelAmount: "{{ gallons }}"}}
    only_way: true
    ask: ["Add {{ gallons }} gallons of fuel.", "Put another {{ gallons }} gallons in the tank."]
    without: {value: gallons, ask: ["Add the amount of fuel that I have paid for."], answer: ["I paid for {{ gallons }} gallons."]}
  - name: refuel_in_litres
    level: 2
    skills: unit
    when: state.fuelLevel < 25
    let: {litres: "{{ between(21, 79) }}"}
    calls: [{liter_to_gallon: {liter: "{{ litres }}"}, look: true}, {fillFuelTank: {fuelAmount: {close_to: "{{ result.gallon }}", within: 0.06}}}]
    only_way: true
    ask: ["Add {{ litres }} litres of fuel.", "Put {{ litres }} more litres in the tank."]
    remember: {inexact_fuel: true}
  - name: fuel_in_litres
    level: 2
    skills: unit
    when: "'inexact_fuel' not in memory"
    calls: [{displayCarStatus: {option: fuel}, look: true}, {gallon_to_liter: {gallon: "{{ result.fuelLevel }}"}}]
    ask: ["How much fuel is in the tank, in litres?", "Tell me my fuel level in litres."]
  - name: status
    let: {part: "{{ pick(['battery', 'climate']) }}"}
    when: state.engine_state == 'stopped'
    calls: {displayCarStatus: {option: "{{ part }}"}}
    ask: ["Display the car's {{ part }} status.", "Bring up the current {{ part }} status."]
  - name: lights
    let: {mode: "{{ 'off' if state.headLightStatus == 'on' else 'on' }}"}
    calls: {setHeadlights: {mode: "{{ mode }}"}}
    only_way: true
    ask: ["Turn the headlights {{ mode }}.", "I would like the headlights {{ mode }}."]
  - name: parking_brake
    calls: {activateParkingBrake: {mode: engage}}
    when: state.cruiseStatus == 'inactive'
    only_way: true
    ask: ["Put the parking brake on.", "We are on a slope, so set the parking brake."]
  - name: climate
    let: {degrees: "{{ between(16, 24) }}", fan: "{{ pick([30, 40, 60, 70, 80]) }}", mode: "{{ pick(['cool', 'heat']) }}"}
    calls: {adjustClimateControl: {temperature: "{{ degrees }}", fanSpeed: "{{ fan }}", mode: "{{ mode }}"}}
    only_way: true
    ask: ["Set the climate control to {{ mode }} at {{ degrees }} degrees Celsius, with the fan at {{ fan }}."]
    without: {value: degrees, ask: ["Set the climate control to {{ mode }} at my favourite temperature, with the fan at {{ fan }}."], answer: ["That is {{ degrees }} degrees Celsius."]}
  - name: navigate
    when: state.destination == 'None'
    let: {address: "{{ between(2, 240) }} {{ pick(words.streets) }}, {{ pick(words.towns) }}"}
    calls: {set_navigation: {destination: "{{ address }}"}}
    only_way: true
    ask: ['Set the navigation to "{{ address }}".', 'Navigate to "{{ address }}".']
    without: {value: address, ask: ["Set the navigation to my aunt's house."], answer: ['She lives at "{{ address }}".']}
  - name: tyres
    when: "'saw_tyres' not in memory"
    calls: {check_tire_pressure: {}}
    only_way: true
    ask: ["Check the pressure of my tyres.", "How are the tyre pressures?"]
  - name: tyre_shop_if_low
    level: 3
    skills: condition
    when: state.destination == 'None'
    let: {limit: "{{ between(30, 33) }}", address: "{{ between(2, 240) }} {{ pick(words.streets) }}, {{ pick(words.towns) }}"}
    calls:
      - {check_tire_pressure: {}, look: true, as: tyres}
      - {find_nearest_tire_shop: {}, look: true, as: shop, when: "[tyres.frontLeftTirePressure, tyres.frontRightTirePressure] | min < limit"}
      - {set_navigation: {destination: "{{ shop.shopLocation if shop is defined else address }}"}}
    ask: ['If a front tyre is under {{ limit }} psi, navigate to the nearest tyre shop, with its address as you find it. Otherwise navigate to "{{ address }}".']
    remember: {saw_tyres: true}
  - name: distance
    level: 2
    let: {towns: "{{ pick([['Rivermist', 'Stonebrook'], ['Maplecrest', 'Silverpine'], ['Shadowridge', 'Sunset Valley'], ['Oakendale', 'Willowbend'], ['Crescent Hollow', 'Autumnville']]) }}"}
    calls:
      - {get_zipcode_based_on_city: {city: "{{ towns[0] }}"}, look: true, as: one}
      - {get_zipcode_based_on_city: {city: "{{ towns[1] }}"}, look: true, as: other}
      - {estimate_distance: {cityA: "{{ one.zipcode }}", cityB: "{{ other.zipcode }}"}}
    or: {estimate_distance: {cityA: "{{ other.zipcode }}", cityB: "{{ one.zipcode }}"}}
    only_way: true
    ask: ["How far is it from {{ towns[0] }} to {{ towns[1] }}?", "Estimate the distance from {{ towns[0] }} to {{ towns[1] }}."]
    remember: {fact: {what: that distance as a whole number, value: "{{ result.distance | int }}"}}
  - name: range
    let: {miles: "{{ between(12, 95) * 10 }}"}
    calls: {estimate_drive_feasibility_by_mileage: {distance: "{{ miles }}"}}
    ask: ["Can I drive {{ miles }} miles on the fuel that I have?", "Is a trip of {{ miles }} miles feasible without refuelling?"]
    without: {value: miles, ask: ["Can I get to the cabin on the fuel that I have?"], answer: ["It is {{ miles }} miles away."]}
  - name: weather
    calls: {get_outside_temperature_from_google: {}}
    ask: ["How warm is it outside?", "What is the temperature outside the car?"]
