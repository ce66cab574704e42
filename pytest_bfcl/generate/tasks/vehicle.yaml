backend: "bfcl:VehicleControlAPI"
let:
  running: "{{ chance(0.45) }}"
  braked: "{{ not running and chance(0.35) }}"
  usual_air: "{{ chance(0.5) }}"
  roads: [Alder Row, Cooper Street, Wharf Lane, Juniper Close, Tannery Road, Signal Hill, Heron Way, Millrace Drive, Sycamore Boulevard, Old Depot Road, Larkspur Court, Granite Terrace, Beacon Parkway, Thistle Lane, Union Square, Foxglove Avenue]
  cities: ["Bend, Oregon", "Ames, Iowa", "Taos, New Mexico", "Keene, New Hampshire", "Butte, Montana", "Macon, Georgia", "Ogden, Utah", "Duluth, Minnesota", "Bangor, Maine", "Waco, Texas", "Erie, Pennsylvania", "Yuma, Arizona", "Salina, Kansas", "Dover, Delaware"]
  home: &address "{{ between(130, 4800) }} {{ pick(roads) }}, {{ pick(cities) }}"
  office: *address
  mother: *address
  all_doors: [driver, passenger, rear_left, rear_right]
  door_words: {driver: "driver's door", passenger: front passenger door, rear_left: rear left door, rear_right: rear right door}
  spelled: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, twenty-one, twenty-two, twenty-three, twenty-four, twenty-five, twenty-six]
  # Each is the memory key that says the model has seen that part. The display option follows `car_saw_`.
  gauges: [car_saw_fuel, car_saw_battery, car_saw_doors, car_saw_climate, car_saw_headlights, car_saw_parkingBrake, car_saw_brakePedal, car_saw_engine]
  labels: {fuel: fuel level, battery: battery voltage, doors: door locks, climate: climate control settings, headlights: headlights, parkingBrake: parking brake, brakePedal: brake pedal, engine: engine}
  misspelt: {fuel: fuelLevel, battery: batteryVoltage, doors: locks, climate: ac, headlights: lights, parkingBrake: parking_brake, brakePedal: brake_pedal, engine: engineState}
config:
  random_seed: "{{ between(1, 99999) }}"
  fuelLevel: "{{ between(5, 66) / 2 }}"
  batteryVoltage: "{{ between(1180, 1395) / 100 }}"
  engineState: "{{ 'running' if running else 'stopped' }}"
  doorStatus:
    driver: &either "{{ pick(['locked', 'unlocked']) }}"
    passenger: *either
    rear_left: &mostly_locked "{{ pick(['locked', 'locked', 'unlocked']) }}"
    rear_right: *mostly_locked
  acTemperature: "{{ between(17, 26) * 1.0 }}"
  fanSpeed: "{{ 50 if usual_air else between(3, 18) * 5 }}"
  acMode: "{{ 'auto' if usual_air else pick(['auto', 'cool', 'heat']) }}"
  humidityLevel: "{{ between(31, 68) * 1.0 }}"
  headLightStatus: "{{ pick(['on', 'off']) }}"
  parkingBrakeStatus: "{{ 'engaged' if braked else 'released' }}"
  parkingBrakeForce: "{{ 500.0 if braked else 0.0 }}"
  frontLeftTirePressure: &pressure "{{ between(27, 37) * 1.0 }}"
  frontRightTirePressure: *pressure
  rearLeftTirePressure: *pressure
  rearRightTirePressure: *pressure
facts:
  - - "My house is at {{ quoted(home) }}."
    - "The address of my house is {{ quoted(home) }}."
    - "I live at {{ quoted(home) }}."
    - "In case you need it, my home address reads {{ quoted(home) }}."
    - "Home, for me, is {{ quoted(home) }}."
  - - "My office is at {{ quoted(office) }}."
    - "The address of my office is {{ quoted(office) }}."
    - "I work in an office at {{ quoted(office) }}."
    - "Our office has moved to {{ quoted(office) }}."
    - "For reference, my business card puts the office at {{ quoted(office) }}."
  - - "My mother lives at {{ quoted(mother) }}."
    - "My mother's address is {{ quoted(mother) }}."
    - "These days my mother's place is {{ quoted(mother) }}."
    - "You'll find my mother's place at {{ quoted(mother) }}."
    - "My address book has my mother at {{ quoted(mother) }}."
tasks:
  # Doors
  - name: lock
    when: state.remainingUnlockedDoors
    calls:
      - {lockDoors: {unlock: false, door: [all]}, slip: true}
      - {lockDoors: &lock_all {unlock: false, door: "{{ all_doors }}"}}
    only_way: true
    job: [lock the doors, lock up the car]
    remember: {car_saw_doors: true}
    ask:
      - "Lock all the doors of the car."
      - "Make sure that every door is locked."
      - "There's a laptop sitting on the back seat in plain view, so I'd feel a lot better with the whole car locked."
      - "Could you lock the car for me, front and back? I never trust myself to have done it."
      - "This neighbourhood looks rougher than I remember, and somebody has been trying handles along the street. Please get every one of my doors locked."
      - "I request that all doors of the vehicle be secured, since the insurer will not pay out on a car that was left open."
      - "The kids have discovered how the handles work and think it's hilarious. Can we have all the doors locked before one of them tumbles out?"
      - "My key fob has died again, and I'd hate for the car to stay open, so do the locking for me on every door."
      - "It would ease my mind to know that nobody can open any of the car's doors from outside."
      - "Would you mind hitting the central locking? I want the lot locked, not only the one by me."
      - "I've just loaded a borrowed cello worth more than the car itself, and its owner made me swear to keep everything locked. Keep my promise for me, on all the doors."
      - "Apparently bears around this campsite have learnt to open cars, believe it or not, so lock each door."
    reply:
      - "All four doors are locked."
      - "I locked the car, and no door is left unlocked."
      - "The driver's, passenger and both rear doors are now locked."
  - name: unlock
    when: state.engine_state == 'stopped' and 'car_opened' not in memory
    let:
      door: "{{ pick(state.doorStatus | dictsort | selectattr(1, 'eq', 'locked'))[0] }}"
      which: "{{ door_words[door] }}"
    calls:
      - {lockDoors: {unlock: true, door: ["{{ which | replace(' door', '') }}"]}, slip: true}
      - {lockDoors: {unlock: true, door: ["{{ door }}"]}}
    only_way: true
    job: [unlock that door, work the door locks]
    remember: {car_opened: {doors: ["{{ door }}"], words: "the {{ which }}"}}
    ask:
      - "Unlock the {{ which }}."
      - "Someone wants to get in. Unlock just the {{ which }}."
      - "I'm standing in the drizzle with an armful of groceries and can't reach my keys. Could you pop the lock on the {{ which }}?"
      - "My scarf is trapped in the {{ which }}, of all things, so I need that one unlocked and the others left alone."
      - "Kindly release the lock on the {{ which }}. The remaining doors are to stay exactly as they are."
      - "The valet says he can't get the {{ which }} open to vacuum the footwell. Would you unlock it for him?"
      - "Is there any chance you could unlock the {{ which }}? I can see my wallet lying on the seat right behind it."
      - "A courier is about to leave a parcel in the car while I'm stuck in a meeting. Give her access through the {{ which }} only."
      - "I'd like to be able to open the {{ which }}, but it's locked and tugging at it is getting me nowhere."
      - "We've squeezed in so close to a pillar that the {{ which }} is the only usable way in, so that's the one I want unlocked."
      - "Only the {{ which }} needs unlocking, because that's where the mechanic is going to look at a squeaky hinge."
      - "My neighbour has come round to borrow the jump leads and is waiting patiently by the {{ which }}. Let him in by unlocking it."
    without:
      value: door
      ask:
        - "Unlock the one door that my friend is waiting at, and no other."
        - "My scarf is trapped in one of the doors, so I need just that one unlocked."
        - "Could you pop the lock on the door with the squeaky hinge? The rest should stay as they are."
        - "The valet can't get one particular door open. Please unlock only that one."
        - "I'd like a single door unlocked, the one nearest to where I dropped my wallet."
        - "Release the lock on the door I'm standing beside, and leave the others alone."
      question: ["Which door should I unlock?", "Which door is that: the driver's, the front passenger's, rear left or rear right?", "I can't tell which door you mean. Which one is it?"]
      answer: ["The {{ which }}.", "It's the {{ which }}.", "Sorry, I meant the {{ which }}.", "That would be the {{ which }}."]
    reply:
      - "The {{ which }} is unlocked."
      - "I unlocked the {{ which }} and left the others as they were."
      - "You can open the {{ which }} now. That makes {{ result.remainingUnlockedDoors }} of the four unlocked."
  - name: unlock_pair
    level: 2
    when: state.engine_state == 'stopped' and 'car_opened' not in memory and state.doorStatus.rear_left == state.doorStatus.rear_right == 'locked'
    let:
      front: "{{ state.doorStatus.driver == state.doorStatus.passenger == 'locked' and chance(0.8) }}"
      doors: "{{ all_doors[:2] if front else all_doors[2:] }}"
      row: "{{ 'front' if front else pick(['rear', 'back']) }}"
    calls:
      - {lockDoors: {unlock: true, door: ["{{ row }}_left", "{{ row }}_right"]}, slip: true, when: row != 'rear'}
      - {lockDoors: {unlock: true, door: "{{ doors }}"}}
    only_way: true
    job: ["unlock the {{ row }} doors", unlock any doors]
    remember: {car_opened: {doors: "{{ doors }}", words: "both {{ row }} doors"}}
    ask:
      - "Unlock both {{ row }} doors."
      - "I need the {{ row }} of the car unlocked, on either side."
      - "The upholstery cleaner has turned up early and wants to start on the {{ row }} seats. Unlock the doors on both sides of that row, no others."
      - "Could you unlock the pair of doors at the {{ row }}? We're sliding a rolled-up rug straight through from one side to the other."
      - "Please arrange for the {{ row }} doors, left as well as right, to be unlocked, without altering the remaining locks."
      - "My in-laws are hovering on either side of the car, each with a hand on a {{ row }} door. Put them out of their misery and unlock those."
      - "It would help enormously if the {{ row }} doors weren't locked, as I'm about to fit new seat covers there."
      - "Would you free up the locks on just the {{ row }} doors? Somebody spilt a milkshake and I have to get at it from both sides."
      - "The locksmith has asked to test the {{ row }} doors, so have the both of them unlocked for her."
      - "Whatever the other locks are doing, leave them be, but I want each of the {{ row }} doors unlocked."
      - "I'm photographing the interior for a sales listing and the light is best with the {{ row }} doors swung wide. They're locked at present, so undo that."
      - "Can the {{ row }} doors be unlocked from your end? The floor mats there are soaking and have to come out."
    reply:
      - "Both {{ row }} doors are unlocked."
      - "I unlocked the two {{ row }} doors, so {{ result.remainingUnlockedDoors }} of the four are now unlocked."
      - "The {{ row }} doors can be opened on either side now."
  - name: lock_again
    level: 2
    skills: reference
    when: "'car_opened' in memory and state.doorStatus[memory.car_opened.doors[0]] == 'unlocked'"
    calls: {lockDoors: {unlock: false, door: "{{ memory.car_opened.doors }}"}}
    ask:
      - "Relock only what you unlocked for me."
      - "Undo that unlocking, and touch no other door."
      - "We've finished rummaging about in the car, so whatever I had you unlock can be locked again. Leave the other locks as they are."
      - "Remember the unlocking I asked for? Reverse exactly that, please, no more and no less."
      - "Could you put the door locks back precisely the way they were before I had you unlock anything?"
      - "The access I requested earlier is no longer required. Kindly restore the lock wherever you released it, and nowhere else."
      - "I got what I was after, and it's nagging at me that we left things open. Lock just the part of the car you unlocked."
      - "Would you lock up again where you unlocked? I don't want the remaining doors changed either way."
      - "Turns out nobody needed to get in after all, which is typical. Take back the unlocking, and keep it to the doors that were involved."
      - "I'd be happier if whatever you unlocked for me were locked once more, with every other door left untouched."
      - "That errand took less time than I feared, so the unlocking has served its purpose. Lock what it opened and only that."
      - "Can you go back to where you released a lock for me and secure it again? The rest of the car is fine as it is."
    reply:
      - "I locked {{ memory.car_opened.words }} again."
      - "The lock is back on for {{ memory.car_opened.words }}, and I changed no other."
      - "I relocked {{ memory.car_opened.words }}, which leaves {{ result.remainingUnlockedDoors or 'none' }} of the four unlocked."
  - name: lock_whichever
    level: 3
    skills: condition
    when: "'car_saw_doors' not in memory"
    let:
      open_doors: &open_doors "{{ state.doorStatus | dictsort | selectattr(1, 'eq', 'unlocked') | map(attribute=0) | list }}"
      found: &found "{{ 'the ' ~ listed(open_doors) | replace('_', ' ') ~ (' doors' if open_doors[1:] else ' door') if open_doors else '' }}"
    calls:
      - {displayCarStatus: {option: doors}}
      - {lockDoors: {unlock: false, door: "{{ open_doors }}"}, when: open_doors}
    remember: {car_saw_doors: true}
    ask:
      - "See which doors are unlocked, then lock those."
      - "Did I leave any door unlocked? Look, tell me which, and lock it if so."
      - "I'm halfway through dinner and have a sinking feeling about the car. Check the door locks, tell me which ones were open, and lock whatever you find."
      - "Please inspect the status of each door, report any that is unlocked, and secure it."
      - "My teenager swears he locked up after borrowing the car. Find out which doors he missed, if any, and lock them."
      - "Could you read out the state of the door locks and, should any be undone, lock it?"
      - "I'd like to know by name which doors are unlocked at this moment, and I'd like none of them to stay that way."
      - "The central locking has been temperamental since the frost. Have a look at which doors it skipped, if it skipped any, and lock those."
      - "Run down the doors for me: name each one that shows as unlocked, and then get it locked."
      - "We have a bet on about whether the car is properly locked. Settle it by checking the doors, and lock any that turn out to be open."
      - "If the door display shows anything unlocked, lock it, and either way let me know what it showed."
      - "Before I can relax I need the door status checked, with any stragglers identified and locked."
    reply:
      - "{{ 'I found ' ~ found ~ ' unlocked, and all four are locked now.' if found else 'All four doors were locked already, so I changed nothing.' }}"
      - "{{ 'The display showed ' ~ found ~ ' unlocked, which I have now locked.' if found else 'The display shows every door locked, so there was nothing to do.' }}"
      - "{{ 'I had to lock ' ~ found ~ '. No door is unlocked now.' if found else 'No door was unlocked.' }}"

  # Engine, brakes and cruise control
  - name: start
    level: 2
    skills: unstated_step
    when: state.engine_state == 'stopped'
    let: {open_doors: *open_doors, found: *found}
    calls:
      - {startEngine: {ignitionMode: START}, slip: true}
      - &see_doors {displayCarStatus: {option: doors}, look: true, when: "'car_saw_doors' not in memory"}
      - &lock_the_rest {lockDoors: {unlock: false, door: "{{ open_doors }}"}, when: open_doors}
      - &floor_the_brake {pressBrakePedal: {pedalPosition: 1}}
      - &ignite {startEngine: {ignitionMode: START}, as: engine}
    remember: &started {car_saw_doors: true, car_saw_fuel: true, car_saw_battery: true, car_saw_engine: true}
    ask:
      - "Start the engine."
      - "Time to go. Get the engine running."
      - "The car has been sitting on the drive for a fortnight and I'd like to hear whether it still fires. Start it, doing whatever it insists on first."
      - "Could you get the motor going for me? Take care of anything the ignition requires along the way."
      - "Please bring the engine to a running state, observing whichever safety interlocks the vehicle imposes."
      - "Everyone's belted in and the sandwiches are packed, so all that's missing is a running engine."
      - "This is a rental and I can't make head or tail of its starting routine. Would you go through it for me until the engine is on?"
      - "My mechanic is on the phone and wants to listen to it idling, so fire up the engine."
      - "Crank her up, and if the car is fussy about something beforehand, deal with that too."
      - "I'd love the engine to be ticking over by the time I've finished this coffee. Can you see to that?"
      - "The ferry has docked and the cars in front are beginning to stir, so I had better have my engine started."
      - "Switch the ignition on and get it idling. We aren't moving off yet, I only want it running."
    reply:
      - "The engine is running. I {{ 'locked ' ~ found ~ ' and ' if found else '' }}pressed the brake pedal fully first."
      - "It started, with {{ '%g' % engine.fuelLevel }} gallons in the tank and the battery at {{ engine.batteryVoltage }} volts."
      - "With the doors locked and the brake pedal held down, the engine started and is now running."
  - name: drive_off
    level: 3
    skills: unstated_step
    when: state.engine_state == 'stopped' and state.parkingBrakeStatus == 'released'
    let: {open_doors: *open_doors, speed: &speed "{{ between(7, 16) * 5 }}", gap: &gap "{{ between(81, 149) }}"}
    calls:
      - {startEngine: {ignitionMode: START}, slip: true}
      - *see_doors
      - *lock_the_rest
      - *floor_the_brake
      - *ignite
      - {releaseBrakePedal: {}}
      - &cruise {setCruiseControl: {speed: "{{ speed }}", activate: true, distanceToNextVehicle: "{{ gap }}"}}
    remember: {<<: *started, car_cruise: &setting {speed: "{{ speed }}", gap: "{{ gap }}"}}
    ask:
      - "Start up, release the brake pedal, and cruise at {{ speed }} mph with a {{ gap }} metre gap."
      - "Get the engine going, let the brake pedal back up once it runs, and put cruise control on at {{ speed }} mph, {{ gap }} metres behind the traffic."
      - "We have a long, dull highway ahead. Start the car, come off the foot brake, and have it hold {{ speed }} mph while keeping {{ gap }} meters clear in front."
      - "Could you start the engine, free the brake pedal afterwards, and engage cruise control for {{ speed }} miles an hour with {{ gap }} metres of following distance?"
      - "Please carry out the departure sequence: engine started, brake pedal released, cruise control active at {{ speed }} mph with a separation of {{ gap }} metres."
      - "I want to end up cruising at {{ speed }} mph, {{ gap }} meters from the vehicle ahead, with the brake pedal released. The engine is still off, so begin there."
      - "My knee is playing up, so you do the footwork. Fire the engine, lift off the brake pedal, and set the cruise to {{ speed }} mph and {{ gap }} metres."
      - "Would you take us from a cold engine to cruise control at {{ speed }} mph? Keep a gap of {{ gap }} metres, and don't leave the brake pedal down."
      - "The slip road is clear at last. Ignition on, foot brake off once she's running, then cruise at {{ speed }} mph with {{ gap }} meters to the car in front."
      - "Do whatever it takes to start the motor, then release the brake pedal and switch on cruise control, with {{ gap }} metres as the gap and {{ speed }} mph as the speed."
      - "I promised to show my father how the car drives itself. Start it, take the pressure off the brake pedal, and let it cruise at {{ speed }} mph, hanging back {{ gap }} metres."
      - "Ideally the engine would be running, the brake pedal up, and cruise control holding {{ speed }} mph at a distance of {{ gap }} meters. Can you make all that happen?"
    reply:
      - "The engine is running, the brake pedal is released, and cruise control is holding {{ speed }} mph with a {{ gap }} metre gap."
      - "I started the car with the doors locked and let go of the pedal. Cruise control is active at {{ speed }} mph, {{ gap }} metres back."
      - "We're set for {{ speed }} mph and {{ gap }} metres of following distance, with the engine on and the brake pedal up."
  - name: cruise
    when: &free_to_roll state.engine_state == 'running' and state.cruiseStatus == 'inactive' and state.parkingBrakeStatus == state.brakePedalStatus == 'released'
    let: {speed: *speed, gap: *gap}
    calls: *cruise
    only_way: true
    job: [set the cruise control, switch on cruise control]
    remember: {car_cruise: *setting}
    ask:
      - "Cruise control on: {{ speed }} mph, {{ gap }} metre gap."
      - "Turn on cruise control at {{ speed }} miles an hour, {{ gap }} metres behind the car ahead."
      - "My right foot is going numb on this endless straight. Have the car hold {{ speed }} mph by itself and stay {{ gap }} meters off whoever is in front."
      - "Could you engage the cruise control? I'd like {{ speed }} mph, with {{ gap }} metres between us and the vehicle ahead."
      - "Please activate cruise control with a set speed of {{ speed }} mph and a following distance of {{ gap }} meters."
      - "I've collected enough speeding tickets for one lifetime, so let the cruise control keep me at {{ speed }} mph, with a cushion of {{ gap }} metres."
      - "That gravel truck keeps flinging stones at my paintwork. Put us on cruise, {{ gap }} metres back from it, at {{ speed }} mph."
      - "It would be nice to just cruise at a steady {{ speed }} mph for a while, leaving {{ gap }} meters of road free in front."
      - "The engine's running and the motorway has opened up nicely. Set the cruise for {{ speed }} miles per hour and a gap of {{ gap }} metres."
      - "Can the car take over the throttle? Make it {{ speed }} mph, and no closer than {{ gap }} metres to the traffic ahead."
      - "There's a wedding cake in the boot and I need the smoothest ride possible, so use cruise control at {{ speed }} mph with {{ gap }} meters of headway."
      - "For the distance use {{ gap }} metres, for the speed use {{ speed }} mph, and get the cruise control going."
    without:
      value: gap
      ask:
        - "Turn on cruise control at {{ speed }} miles an hour, with the gap that I like."
        - "Have the car cruise at {{ speed }} mph, hanging back as far as my instructor recommended."
        - "Could you engage cruise control at {{ speed }} mph? Use the following distance that our fleet policy demands."
        - "My foot is going numb, so set the cruise to {{ speed }} mph with my wet-weather gap to the car ahead."
        - "Put us on cruise at {{ speed }} mph, and keep the distance I always keep when towing."
        - "Please activate cruise control at {{ speed }} mph, with the separation that my wife and I agreed on."
      question: ["How many metres should I keep to the vehicle ahead?", "What following distance do you want, in metres?", "I have the speed but not the gap. How many metres should it be?"]
      answer: ["I like {{ gap }} metres.", "Make it {{ gap }} meters.", "That's {{ gap }} metres.", "A gap of {{ gap }} metres, please."]
    reply:
      - "I activated cruise control at {{ speed }} mph, {{ gap }} metres behind the vehicle ahead."
      - "I set the cruise to {{ speed }} mph with a gap of {{ gap }} metres."
      - "I switched on cruise control, set to {{ speed }} mph and {{ gap }} metres."
  - name: change_cruise
    level: 2
    skills: reference
    when: &cruising state.cruiseStatus == 'active'
    let:
      step: "{{ pick([5, 10, 15]) }}"
      up: "{{ memory.car_cruise.speed < 70 and chance(0.6) }}"
      speed: "{{ memory.car_cruise.speed + (step if up else -step) }}"
      gap: "{{ memory.car_cruise.gap }}"
      change: "{{ follows(speed, step ~ ' mph ' ~ ('faster' if up else 'slower')) }}"
    calls: *cruise
    remember: {car_cruise: *setting}
    ask:
      - "Cruise {{ change }}, same gap."
      - "Change the cruise speed to {{ speed }} mph and keep the following distance."
      - "The traffic around us has settled into a different rhythm, so make the cruise control {{ change }} than I asked for, with the gap as before."
      - "Could we go {{ change }} on the cruise control? The distance to the car in front is fine as it is."
      - "Please revise the cruise control to {{ speed }} mph, retaining the separation that I specified earlier."
      - "A sign just went by with a new limit. Reset the cruise to {{ speed }} miles an hour without altering how far back we sit."
      - "My passenger has opinions about our pace, and for the sake of peace I'd like the cruise set {{ change }}. Don't change the gap."
      - "I misjudged the cruising speed. What I really want is {{ speed }} mph, at the very same distance from the vehicle ahead."
      - "Would you take the cruise speed I gave you and make it {{ change }}, leaving the headway alone?"
      - "Keep cruise control on and keep its gap, but let's try running {{ change }} for this stretch."
      - "There's an odd hum from the roof box at this speed. See whether it goes away with the cruise at {{ speed }} mph and the spacing unchanged."
      - "I'd be more comfortable cruising {{ change }} than the present setting, with just as much room in front as we have now."
    without:
      value: speed
      ask:
        - "Change the cruise speed to the limit on this road, and keep the gap."
        - "A sign just went by with a new limit. Reset the cruise to match it, same distance as before."
        - "Could you set the cruise control to a different speed? The gap is fine."
        - "Keep the following distance, but cruise at the speed my passenger is asking for."
        - "Please revise the cruise control to the speed that the trailer is rated for, with the separation unchanged."
        - "I misjudged the cruising speed, so switch it to the one I meant and leave the gap alone."
      question: ["What speed should the cruise control hold?", "Which speed do you want, in mph?", "I'll keep the gap. What is the new speed?"]
      answer: ["{{ speed }} mph.", "It's {{ speed }} miles an hour.", "Go with {{ speed }} mph.", "I should have said, it's {{ speed }} mph."]
    reply:
      - "Cruise control is now at {{ speed }} mph, still {{ gap }} metres back."
      - "I {{ 'raised' if up else 'lowered' }} the set speed to {{ speed }} mph and kept the {{ gap }} metre gap."
      - "The new cruising speed is {{ speed }} mph, with the gap unchanged at {{ gap }} metres."
  - name: end_cruise
    level: 2
    skills: reference
    when: *cruising
    calls: {setCruiseControl: {speed: {any: true, example: "{{ memory.car_cruise.speed }}"}, activate: false, distanceToNextVehicle: "{{ memory.car_cruise.gap }}"}}
    ask:
      - "Cruise control off, with its settings kept."
      - "Deactivate the cruise control, but leave its speed and gap as they are."
      - "The road is getting twisty and I'd rather work the throttle myself. Cancel the cruise, keeping the stored speed and distance for later."
      - "Could you disengage cruise control without changing the numbers that I gave you for it?"
      - "Please set the cruise control to inactive. The speed and following distance should remain at their current values."
      - "I can see roadworks coming up, so take us out of cruise mode and don't fiddle with the gap or the speed setting."
      - "I'm getting drowsy with nothing to do, to be honest. Hand the speed back to me by turning cruise off, same settings otherwise."
      - "Would you switch the cruise off? I'll want the identical speed and spacing again afterwards, so preserve them."
      - "That's enough automatic driving for one day. Stop the cruise control, and keep its distance and speed figures untouched."
      - "It has begun to sleet, and the manual advises against cruise control in that. Turn it off, leaving its values as set."
      - "I'd prefer the cruise control not to be active any more, though the gap and speed it was given can stay."
      - "Our exit is just over the hill, so drop out of cruise control while holding on to the settings I chose."
    reply:
      - "Cruise control is off, and its gap stays at {{ memory.car_cruise.gap }} metres."
      - "I deactivated cruise control, so the speed is in your hands again."
      - "Cruise control is now inactive, with the {{ memory.car_cruise.gap }} metre distance kept."
  - name: speed
    when: *free_to_roll
    calls: {get_current_speed: {}}
    only_way: true
    job: ["read the car's speed", tell how fast you are going]
    ask:
      - "How fast are we going?"
      - "Give me a reading of the current speed."
      - "The sun is glaring right onto the speedometer and I can't make out the needle. What speed is the car doing?"
      - "Could you tell me our speed at this very moment? I think I spotted a camera on that bridge."
      - "Please report the present speed of the vehicle, as measured by its own sensors."
      - "My passenger insists that I'm dawdling and I insist that I'm not. Get the actual speed so we can settle it."
      - "I'm curious what the car itself thinks our speed is, because the app on my phone keeps jumping about."
      - "Ever since the new wheels went on I've doubted the dial. Take a speed reading from the system and tell me what it says."
      - "I don't want to take my eyes off this narrow lane, so would you read me how quickly we're moving?"
      - "What's our pace right now? Everybody seems to be overtaking me, caravans included."
      - "I'm writing down figures for a driving lesson diary, and the one I still lack is the speed we're travelling at."
      - "The instrument panel has gone blank again, which leaves me guessing at my speed. Look it up for me."
    reply:
      - "You're doing about {{ result.currentSpeed | round(1) }} km/h."
      - "The current speed is {{ result.currentSpeed | round(1) }} km/h."
      - "The car reports {{ result.currentSpeed | round(1) }} kilometres an hour."
  - name: parking_brake
    when: &not_cruising state.cruiseStatus == 'inactive'
    let:
      engage: "{{ state.parkingBrakeStatus == 'released' }}"
      mode: "{{ 'engage' if engage else 'release' }}"
      way: "{{ 'on' if engage else 'off' }}"
    calls:
      - {activateParkingBrake: {mode: "{{ pick([way, mode ~ 'd']) }}"}, slip: true}
      - {activateParkingBrake: {mode: "{{ mode }}"}}
    only_way: true
    job: ["{{ mode }} the parking brake", work the parking brake]
    remember: {car_saw_parkingBrake: true}
    ask:
      - "Parking brake {{ way }}, please."
      - "{{ mode | capitalize }} the parking brake."
      - "{{ 'This driveway is steeper than it looks and I can feel us creeping backwards' if engage else 'The tow truck is here and the driver needs the wheels to roll freely' }}, so I want the handbrake {{ way }}."
      - "Could you {{ mode }} the handbrake for me? I can never find the little switch in this car."
      - "The attendant has instructed all drivers in this lane to {{ mode }} their parking brakes. Kindly do so on my behalf."
      - "I've sprained my wrist and the lever is beyond me today. Would you {{ 'put' if engage else 'take' }} the parking brake {{ way }}?"
      - "{{ 'I would hate to watch the car roll into the lake' if engage else 'We have to push the car a little way along the kerb' }}, which means the parking brake has to be {{ mode }}d."
      - "The inspector is crouching by the back wheel and wants to see what happens when the emergency brake is {{ mode }}d. Go ahead and do that."
      - "I'd feel better with the parking brake {{ way }}, if you can manage that from where you are."
      - "{{ 'Apply' if engage else 'Let off' }} the handbrake, would you? The sign at the {{ 'ferry ramp' if engage else 'car wash' }} is very insistent about it."
      - "My dog is sprawled across the console, right over the button, so you'll have to {{ mode }} the parking brake for me."
      - "Is it possible to {{ mode }} the parking brake remotely? If it is, do it now."
    reply:
      - "The parking brake is {{ result.parkingBrakeStatus }}."
      - "I {{ result.parkingBrakeStatus }} the parking brake{{ ', and it holds with 500 newtons' if engage else ', so it no longer holds the car' }}."
      - "The handbrake is now {{ way }}."
  - name: pedal
    when: state.cruiseStatus == 'inactive' and state.brakePedalStatus == 'released'
    let:
      percent: "{{ pick([15, 20, 25, 35, 40, 45, 55, 60, 65, 70, 75, 85, 90]) }}"
      position: "{{ percent / 100 }}"
      depth: "{{ follows(position, {25: 'a quarter', 75: 'three quarters', 20: 'a fifth', 90: 'nine tenths'}.get(percent, percent ~ pick(['%', ' percent']))) }}"
    calls:
      - {pressBrakePedal: {pedalPosition: "{{ percent }}"}, slip: true, when: "depth[0].isdigit()"}
      - {pressBrakePedal: {pedalPosition: "{{ position }}"}}
    only_way: true
    job: [press the brake pedal, push the brake pedal down]
    remember: {car_saw_brakePedal: true, fact: {what: the force of that partial pedal press in whole newtons, value: "{{ result.brakePedalForce | round | int }}"}}
    ask:
      - "Press the brake pedal {{ depth }} of the way."
      - "Hold the brake pedal {{ depth }} of the way down."
      - "I'm standing behind the car to see whether the brake lamps work. Push the pedal {{ depth }} of the way down and keep it there."
      - "Could you apply the foot brake to {{ depth }} of its travel and hold it until I say otherwise?"
      - "For the purposes of the inspection, please depress the brake pedal to {{ depth }} of its full stroke and maintain it."
      - "We're bleeding the brake lines and my helper has wandered off. I need the pedal held {{ depth }} of the way in."
      - "There's a squeak that only shows up under partial braking, so put the brake pedal at {{ depth }} of maximum and leave it pressed."
      - "Would you lean on the brake pedal for me? Not flat to the floor, only {{ depth }} of the way, and stay on it."
      - "The workshop manual calls for {{ depth }} of the pedal's travel during this test. Set the brake pedal accordingly."
      - "I wonder how much force the brake pedal gives at {{ depth }} of its travel. Press it that far, hold it, and tell me."
      - "New pads went in this morning and the fitter said to seat them gently. Keep the foot brake pushed {{ depth }} of the way."
      - "What I'm after is steady pressure on the brake pedal, at {{ depth }} of full."
    without:
      value: position
      ask:
        - "Press the brake pedal as far as the workshop manual says for this test."
        - "Hold the brake pedal part of the way down, at the exact depth the mechanic asked for."
        - "Could you push the foot brake to the point where it starts to squeak and keep it there?"
        - "Please depress the brake pedal to the position given on the inspection sheet."
        - "We're bleeding the brakes, and I need the pedal held at one specific depth."
        - "Put the brake pedal where the fitter told me to hold it for the new pads."
      question: ["How far down should I press the pedal?", "What pedal position do you need, between released and fully pressed?", "I don't know that depth. How much of its travel should the pedal go?"]
      answer: ["It's {{ depth }} of the way.", "Only {{ depth }} of the way in.", "Go {{ depth }} of the way down.", "It should be {{ depth }} of full travel."]
    reply:
      - "The brake pedal is held at {{ percent }}%, with a force of {{ '%g' % result.brakePedalForce }} newtons."
      - "I pressed the pedal to position {{ position }}, which gives {{ '%g' % result.brakePedalForce }} newtons."
      - "The pedal is {{ percent }}% down and applying {{ '%g' % result.brakePedalForce }} N."
  - name: let_go_of_pedal
    skills: reference
    when: state.brakePedalStatus == 'pressed'
    calls: {releaseBrakePedal: {}}
    or: {pressBrakePedal: {pedalPosition: 0}}
    ask:
      - "Release the brake pedal."
      - "You can come off the foot brake now."
      - "I believe you're still holding the brake pedal down, and there's no more need for it. Let it all the way up."
      - "Could you take the pressure off the brake pedal entirely? The red glow is dazzling the poor soul behind us."
      - "Please return the brake pedal to its resting position, as the reason for pressing it has passed."
      - "The pedal you pressed for me is still down, isn't it? Let go of it."
      - "I'd like the foot brake completely free again, so that I can feel the pedal for myself."
      - "Would you ease off the brake pedal until it isn't pressed at all? I want to hear if that hiss stops."
      - "My water bottle has rolled into the footwell and is wedged against the brake pedal, so lift the pedal right off."
      - "No more braking with the pedal, please. It has been held down quite long enough."
      - "The mechanic is waving at me to get off the foot brake, and since you're the one pressing it, that's your cue."
      - "Is the brake pedal something you can let go of? I'd rather it weren't pressed any longer."
    reply:
      - "The brake pedal is released."
      - "I let go of the pedal, and its force is back to zero."
      - "The foot brake is off, with no force on the pedal."
  - name: park_up
    level: 2
    when: state.cruiseStatus == 'inactive' and state.parkingBrakeStatus == 'released' and state.headLightStatus == 'on' and state.remainingUnlockedDoors
    calls:
      - {activateParkingBrake: {mode: engage}}
      - {setHeadlights: {mode: "off"}, beside: true}
      - {lockDoors: *lock_all, beside: true}
    remember: {car_saw_doors: true, car_saw_headlights: true, car_saw_parkingBrake: true}
    ask:
      - "Handbrake on, headlights off, all doors locked."
      - "Set the parking brake, kill the headlights and lock every door."
      - "I've pulled into a lay-by for a nap. Put the parking brake on, switch the headlights off, and lock all the doors so that nobody disturbs me."
      - "Could you do my usual parking ritual? That's the handbrake applied, the headlights out and the whole car locked."
      - "Please engage the parking brake, extinguish the headlamps and secure all doors of the vehicle."
      - "We've found a spot at the drive-in and the film is starting. I need the parking brake set, the headlights off and each door locked."
      - "The deckhand rattled off the rules for the crossing: parking brake engaged, headlights off, doors all locked. Would you see to those for me?"
      - "I dashed off without doing a thing, as usual. Apply the handbrake, turn out the headlights, and lock the car all round."
      - "It would be a relief to have the parking brake holding, the headlights dark and no door left unlocked."
      - "We're in the safari park with baboons closing in. Parking brake on, headlights off, and for heaven's sake lock all the doors."
      - "Can you put on the emergency brake, shut off the headlights and lock up completely while I hunt for change for the meter?"
      - "The road is closed until the parade has gone by, so we may as well settle in with the handbrake engaged, the headlights off and every door locked."
    reply:
      - "The parking brake is engaged, the headlights are off and all four doors are locked."
      - "I set the parking brake, switched off the headlights and locked every door."
      - "The car is locked, with its headlights off and the parking brake holding."

  # Fuel
  - name: refuel
    when: &has_room state.fuelLevel < 34 and state.cruiseStatus == 'inactive'
    let: {gallons: "{{ between(6, [26, 50 - state.fuelLevel] | min | int) }}"}
    calls: &add_gallons {fillFuelTank: {fuelAmount: "{{ gallons }}"}}
    only_way: true
    job: &fuel_job [add fuel, put fuel in the tank]
    remember: {car_saw_fuel: true}
    ask:
      - "Add {{ gallons }} gallons of fuel."
      - "Put another {{ follows(gallons, spelled[gallons]) }} gallons in the tank."
      - "This is the cheapest station I've seen all month, so let's take advantage and pump {{ gallons }} gallons into the car."
      - "Could you add {{ follows(gallons, spelled[gallons]) }} gallons of gas while I pop inside for a sandwich?"
      - "Please dispense exactly {{ gallons }} gallons into the fuel tank, as that is the quantity on my company voucher."
      - "I borrowed this car from my sister and burned through {{ gallons }} gallons. It's only fair to put that much back in."
      - "The attendant says I've prepaid for {{ gallons }} gallons, and I'd like every drop of it to go into the tank."
      - "They say there isn't another pump until the far side of the desert. Give her {{ follows(gallons, spelled[gallons]) }} more gallons."
      - "Would you mind doing the refuelling? It's {{ gallons }} gallons on top of whatever is in there already."
      - "I'd sleep better with an extra {{ gallons }} gallons of petrol on board before the strike begins."
      - "My hands are clean and I'm on my way to an interview, so you do the messy part and add {{ gallons }} gallons."
      - "The tank needs {{ gallons }} gallons more than it has. Can you take care of that?"
    without:
      value: gallons
      ask:
        - "Add the amount of fuel that I have paid for."
        - "I borrowed this car from my sister, so put back as many gallons as I used."
        - "Could you pump in the quantity that's printed on my fuel voucher?"
        - "Put a few gallons in the tank, the same number as last weekend."
        - "Please dispense exactly as much fuel as my employer reimburses."
        - "This station is cheap, so add my usual number of gallons."
      question: ["How many gallons should I add?", "What amount of fuel is that, in gallons?", "I don't have that quantity. How many gallons is it?"]
      answer: ["It's {{ gallons }} gallons.", "{{ gallons }} gallons, please.", "That comes to {{ follows(gallons, spelled[gallons]) }} gallons.", "Make it {{ gallons }} gallons."]
    reply:
      - "I added {{ gallons }} gallons, and the tank now holds {{ '%g' % result.fuelLevel }}."
      - "The tank is up to {{ '%g' % result.fuelLevel }} gallons after the extra {{ gallons }}."
      - "{{ gallons }} gallons went in, for a total of {{ '%g' % result.fuelLevel }}."
  - name: refuel_in_litres
    level: 2
    skills: unit
    when: *has_room
    let: {litres: "{{ between(23, [95, (50 - state.fuelLevel) * 3.7] | min | int) }}"}
    calls:
      - {fillFuelTank: {fuelAmount: "{{ litres }}"}, slip: true, when: state.fuelLevel + litres > 50}
      - {liter_to_gallon: {liter: "{{ litres }}"}, look: true, as: converted}
      - {fillFuelTank: {fuelAmount: {close_to: "{{ converted.gallon }}", within: 0.06}}}
    only_way: true
    job: *fuel_job
    remember: {car_saw_fuel: true, car_fuel_inexact: true}
    ask:
      - "Add {{ litres }} litres of fuel."
      - "Put {{ litres }} more liters in the tank."
      - "We've crossed the border and the pumps here only speak metric. I'd like {{ litres }} litres to go into the car."
      - "Could you refuel with {{ litres }} liters? Gallons mean nothing to me, so convert it if you have to."
      - "Please add the precise equivalent of {{ litres }} litres to the fuel tank, for the sake of my expense report."
      - "The farmer has kindly sold me {{ litres }} litres from his own drum, and all of it should end up in the tank."
      - "I grew up with the metric system and never adjusted, so when I say I want {{ litres }} liters of gas added, you'll have to do the arithmetic."
      - "Would you pump {{ litres }} litres of petrol for me while I clean the squashed flies off the windscreen?"
      - "My loyalty card gives me {{ litres }} free liters this month. Let's have them in the tank before the offer lapses."
      - "The rental desk wants {{ litres }} litres put in before I hand back the keys. Can you do that?"
      - "An additional {{ litres }} litres on board would make me much calmer about that mountain pass."
      - "The receipt says I've paid for {{ litres }} liters, so add that much fuel, no more and no less."
    without:
      value: litres
      ask:
        - "Add as many litres of fuel as I paid for at the kiosk."
        - "The pumps here are metric. Put in the number of liters on my receipt."
        - "Could you pour in all the litres that the farmer sold me?"
        - "The rental desk wants a certain number of litres put back, so add those."
        - "Please refuel with the free liters that my loyalty card has earned."
        - "I'd like my normal weekly ration of litres added to the tank."
      question: ["How many litres should I add?", "What is the amount in litres?", "I don't know that figure. How many litres is it?"]
      answer: ["{{ litres }} litres.", "It's {{ litres }} liters.", "Let me see, that's {{ litres }} litres.", "The figure is {{ litres }} liters."]
    reply:
      - "I added {{ litres }} litres, about {{ converted.gallon | round(2) }} gallons. The tank now holds {{ result.fuelLevel | round(2) }} gallons."
      - "{{ litres }} litres is {{ converted.gallon | round(2) }} gallons, which brought the tank to {{ result.fuelLevel | round(2) }} gallons."
      - "The tank is at about {{ result.fuelLevel | round(1) }} gallons after those {{ litres }} litres."
  - name: refuel_by_cost
    level: 2
    skills: unit
    when: *has_room
    let:
      gallons: "{{ between(4, [12, (50 - state.fuelLevel) / 2] | min | int) * 2 }}"
      price: "{{ pick([3, 3.5, 4, 4.5, 5]) }}"
      spend: "{{ (gallons * price) | int }}"
      money: "{{ follows(gallons, pick(['$' ~ spend, spend ~ ' dollars'])) }}"
      rate: "{{ '$%.2f' % price }}"
    calls:
      - {fillFuelTank: {fuelAmount: "{{ spend }}"}, slip: true, when: state.fuelLevel + spend > 50}
      - *add_gallons
    only_way: true
    job: *fuel_job
    remember: {car_saw_fuel: true}
    ask:
      - "Pump {{ money }} of gas at {{ rate }} a gallon."
      - "Fuel is {{ rate }} per gallon here. Add what {{ money }} buys."
      - "I've got exactly {{ money }} in cash and the sign says {{ rate }} a gallon. Turn all of it into fuel in the tank."
      - "Could you put {{ money }} worth of petrol in the car? This place charges {{ rate }} for a gallon."
      - "My travel allowance for fuel is {{ money }}. At the posted price of {{ rate }} per gallon, please add the full quantity that it covers."
      - "The lads chipped in {{ money }} for gas, bless them. It goes for {{ rate }} a gallon, so pump until that's spent."
      - "With a gallon costing {{ rate }}, work out how far {{ money }} stretches and add that much fuel."
      - "I handed the cashier {{ money }} and she has switched on the pump, which reads {{ rate }} a gallon. Put in what I've paid for."
      - "Would you refuel to the tune of {{ money }}? Gallons are {{ rate }} each at this station."
      - "I found a forgotten gift card with {{ money }} on it, and I'd love to see the whole balance go into the tank at {{ rate }} per gallon."
      - "Payday is a week off, so spend {{ money }} on fuel, that much exactly, at today's {{ rate }} a gallon."
      - "At {{ rate }} a gallon it's the best price in the county. Let's have {{ money }} of it added."
    without:
      value: spend
      ask:
        - "Fuel is {{ rate }} per gallon here. Add what the cash in my pocket buys."
        - "Put in as much gas as my gift card covers, at {{ rate }} a gallon."
        - "Could you spend my whole fuel allowance on petrol? It's {{ rate }} for a gallon."
        - "The lads chipped in for gas, so pump until their money is gone, at {{ rate }} a gallon."
        - "I've prepaid the cashier and the pump reads {{ rate }} a gallon. Add what I paid for."
        - "At {{ rate }} per gallon, please add this week's budget's worth of fuel."
      question: ["How much money is there to spend on fuel?", "What is the sum in dollars?", "I have the price but not the budget. How many dollars is it?"]
      answer: ["It's {{ money }}.", "I have {{ money }} to spend.", "That comes to {{ money }}.", "Exactly {{ money }}."]
    reply:
      - "${{ spend }} buys {{ gallons }} gallons, which I added. The tank now holds {{ '%g' % result.fuelLevel }} gallons."
      - "I put in {{ gallons }} gallons for your ${{ spend }}, bringing the tank to {{ '%g' % result.fuelLevel }}."
      - "At {{ rate }} a gallon that came to {{ gallons }} gallons, and the level is now {{ '%g' % result.fuelLevel }} gallons."
  - name: fill_up
    level: 2
    skills: unstated_step
    when: state.fuelLevel < 45 and state.cruiseStatus == 'inactive' and 'car_fuel_inexact' not in memory
    let: {gallons: "{{ 50 - state.fuelLevel }}"}
    calls:
      - {fillFuelTank: {fuelAmount: 50}, slip: true, when: "'car_saw_fuel' not in memory"}
      - &see_fuel {displayCarStatus: {option: fuel}, look: true, when: "'car_saw_fuel' not in memory"}
      - *add_gallons
    only_way: true
    job: [fill the tank, add any fuel]
    remember: {car_saw_fuel: true}
    ask:
      - "Fill the tank {{ follows(gallons, 'to the brim') }}."
      - "I want the fuel tank {{ follows(gallons, 'completely full') }}."
      - "Prices are supposed to shoot up at midnight, so squeeze in {{ follows(gallons, 'as much fuel as the tank will take') }}."
      - "Could you top the gas {{ follows(gallons, 'all the way up') }}? I'd rather not stop again before the coast."
      - "The hire agreement stipulates that the vehicle be returned with {{ follows(gallons, 'a full tank') }}. Please add whatever is lacking."
      - "A storm is forecast and the stations may lose power. Bring the fuel up {{ follows(gallons, 'to capacity') }} while we still can."
      - "I'm lending the car to my niece for her move, and it would be a nice gesture to hand it over with the tank {{ follows(gallons, 'totally full') }}."
      - "Work out {{ follows(gallons, 'how much room is left in the tank') }} and pump exactly that much."
      - "{{ follows(gallons, 'Fill her up') }}, right to the top, and don't spill any."
      - "Would you refuel until {{ follows(gallons, 'not another drop fits') }}? The company is paying, for once."
      - "I get twitchy whenever the needle is anywhere below {{ follows(gallons, 'the full mark') }}, so put it there for me."
      - "We set off before dawn, when nothing will be open. Have the fuel {{ follows(gallons, 'at its maximum') }} by then, starting now."
    reply:
      - "I added {{ '%g' % gallons }} gallons, and the tank is full at 50."
      - "The tank is full. It took {{ '%g' % gallons }} gallons."
      - "There was room for {{ '%g' % gallons }} gallons, so that's what went in, making 50 in all."
  - name: fill_to_level
    level: 3
    skills: unstated_step
    when: state.fuelLevel < 32 and state.cruiseStatus == 'inactive' and 'car_fuel_inexact' not in memory
    let:
      target: "{{ between(38, 48) }}"
      gallons: "{{ target - state.fuelLevel }}"
      level: "{{ follows(gallons, target ~ ' gallons') }}"
    calls:
      - {fillFuelTank: {fuelAmount: "{{ target }}"}, slip: true, when: state.fuelLevel + target > 50 and 'car_saw_fuel' not in memory}
      - *see_fuel
      - *add_gallons
    only_way: true
    job: [top up the tank, add any fuel]
    remember: {car_saw_fuel: true}
    ask:
      - "Bring the fuel level up to {{ level }}."
      - "Top up until the tank holds {{ level }} in total."
      - "The car had {{ level }} in it when I picked it up, and I have to return it at the same level. Add the difference."
      - "Could you add just enough gas that the gauge ends up at exactly {{ level }}?"
      - "Fleet regulations require {{ level }} on board at the start of a shift, neither more nor less. Please make up the shortfall."
      - "I don't want it full, since it sloshes on the hills. Stop pumping when there are {{ level }} in the tank altogether."
      - "We're weighing the car for a rally, and the scrutineer wants it carrying precisely {{ level }}. Put in what's missing."
      - "Counting what's in there already, I'd like to drive away from this pump with {{ level }}."
      - "How far short of {{ level }} is the tank? Whatever the answer is, add that much."
      - "My brother-in-law checks the gauge every time I give his car back, and he left it at {{ level }}. Refill it to that mark."
      - "Would you raise the fuel to a total of {{ level }}? I'm measuring consumption and need a known starting point."
      - "It would suit me to have the tank reading {{ level }} when you're through refuelling."
    without:
      value: target
      ask:
        - "Bring the fuel back up to the level it was at when I borrowed the car."
        - "Top up until the tank holds what our fleet rules require, which is less than full."
        - "Could you add just enough gas to reach the total that the scrutineer wants?"
        - "Refill the tank to the mark where my brother-in-law left it."
        - "I don't want it full, only up to my usual level. Add the difference."
        - "Please raise the fuel to the figure written on the rental form."
      question: ["How many gallons should the tank hold in the end?", "What level should I fill it to, in gallons?", "I don't know that level. How many gallons in total is it?"]
      answer: ["It should end up at {{ level }}.", "{{ level }} in total.", "The level to reach is {{ level }}.", "Up to {{ level }}, please."]
    reply:
      - "I added {{ '%g' % gallons }} gallons, which brings the tank to {{ target }}."
      - "The tank was {{ '%g' % gallons }} gallons short, and now holds {{ target }}."
      - "The fuel level is {{ target }} gallons after I put in {{ '%g' % gallons }}."
  - name: refuel_if_low
    level: 3
    skills: condition
    when: state.cruiseStatus == 'inactive' and 'car_saw_fuel' not in memory
    let:
      limit: "{{ pick([15, 18, 20, 22, 25, 28, 30] | reject('eq', state.fuelLevel)) }}"
      gallons: "{{ between(7, 14) }}"
      low: "{{ state.fuelLevel < limit }}"
    calls:
      - {displayCarStatus: {option: fuel}, as: gauge}
      - {<<: *add_gallons, when: low}
    remember: {car_saw_fuel: true}
    ask:
      - "If the fuel is under {{ limit }} gallons, add {{ gallons }}."
      - "Check the tank, and put in {{ gallons }} gallons only if it holds less than {{ limit }}."
      - "I can't remember when I last bought gas. Have a look at the gauge: below {{ limit }} gallons, pump {{ gallons }} more, and otherwise don't bother."
      - "Could you see how much fuel there is and, should it be short of {{ limit }} gallons, add {{ gallons }} gallons?"
      - "Company policy permits a purchase of {{ gallons }} gallons only when the level has fallen beneath {{ limit }}. Please verify the level and refuel if it qualifies."
      - "This station is daylight robbery, so buy nothing unless we're below {{ limit }} gallons. If we are, make it {{ gallons }} gallons."
      - "My son had the car all weekend. In case he has left me less than {{ limit }} gallons, add {{ gallons }}, and if not, leave it."
      - "Do we have at least {{ limit }} gallons? If so, fine, and if not, I'd like {{ gallons }} gallons put in."
      - "My rule of thumb is to add {{ gallons }} gallons whenever the tank dips under {{ limit }}. Read the gauge and apply the rule."
      - "Whether we refuel depends on the gauge. Anything less than {{ limit }} gallons means adding {{ gallons }}, and anything else means no fuel today."
      - "I'd want another {{ gallons }} gallons before the moors, but only if what's in the tank comes to less than {{ limit }} gallons."
      - "Take a fuel reading, would you? Provided that it's lower than {{ limit }} gallons, go ahead and pump {{ gallons }}."
    reply:
      - "The tank had {{ '%g' % gauge.fuelLevel }} gallons, {% if low %}so I added {{ gallons }}. It now holds {{ '%g' % result.fuelLevel }}.{% else %}which is above {{ limit }}, so I added nothing.{% endif %}"
      - "{% if low %}At {{ '%g' % gauge.fuelLevel }} gallons it was under {{ limit }}, so {{ gallons }} gallons went in.{% else %}No fuel was needed, as the gauge shows {{ '%g' % gauge.fuelLevel }} gallons.{% endif %}"
      - "{% if low %}The level was below {{ limit }} gallons, and I brought it from {{ '%g' % gauge.fuelLevel }} to {{ '%g' % result.fuelLevel }}.{% else %}You still have {{ '%g' % gauge.fuelLevel }} gallons, so I left the tank alone.{% endif %}"
  - name: overfill
    level: 2
    refused: true
    when: state.fuelLevel > 16 and state.cruiseStatus == 'inactive' and 'car_saw_fuel' not in memory
    let: {gallons: "{{ between((52 - state.fuelLevel) | int, 42) }}"}
    calls: *add_gallons
    or: {displayCarStatus: {option: fuel}}
    ask:
      - "Add exactly {{ gallons }} gallons, or none."
      - "Put {{ gallons }} gallons in the tank, the whole amount or nothing."
      - "My voucher is for {{ gallons }} gallons and can't be split, so pump that exact quantity and no other."
      - "Could you add {{ gallons }} gallons of gas? The discount only applies to that amount, so a smaller one is no use to me."
      - "Please dispense precisely {{ gallons }} gallons. A partial delivery would not be accepted by our accounts office."
      - "I reckon the tank is nearly dry, so give it {{ gallons }} gallons in one go, and don't substitute a different figure."
      - "The depot's pump only does fixed batches of {{ gallons }} gallons. Run one batch into the car."
      - "I've been told to add {{ gallons }} gallons, no more and no less, before the car goes out again. Would you do it?"
      - "A neighbour is emigrating and offers me his drum of {{ gallons }} gallons, provided that I take it all. Get the lot into the tank."
      - "I'd like {{ gallons }} more gallons on board for the long haul, and it's that amount or I'll skip it."
      - "For my consumption experiment the refill has to be {{ gallons }} gallons on the dot, so add just that."
      - "Can you pump {{ gallons }} gallons for me? Stick to that number, since it's what I'm being billed for."
    reply:
      - "I couldn't add {{ gallons }} gallons, because that would go over the tank's capacity. No fuel went in."
      - "That failed: the 50 gallon tank has no room for another {{ gallons }} gallons."
      - "The car refused, as {{ gallons }} more gallons would overfill the tank. The level is unchanged."
  - name: fuel_in_litres
    level: 2
    skills: unit
    when: "'car_fuel_inexact' not in memory"
    let: {gallons: "{{ state.fuelLevel }}"}
    calls: [*see_fuel, &to_litres {gallon_to_liter: {gallon: "{{ gallons }}"}}]
    remember: {car_saw_fuel: true}
    ask:
      - "How many litres are in the tank? Use the converter."
      - "Run my fuel level through the gallons-to-liters conversion."
      - "The gauge talks in gallons, which mean nothing to me. Have the car convert what's in the tank into litres."
      - "Could you tell me how much fuel I have in liters? Use the car's converter rather than a rule of thumb."
      - "The customs form requires the fuel on board to be declared in litres. Please obtain that figure with the conversion tool."
      - "My cousin from Lisbon wants to know how much petrol we're carrying, and she only understands metric. Put the tank's contents through the litre converter."
      - "I keep my logbook in liters, so take the current fuel level and let the converter turn it into those."
      - "What does the conversion function make of my remaining fuel, expressed in litres?"
      - "I'd love to know what is sloshing around in the tank in litres, properly converted by the system and not estimated."
      - "The ferry company asks how many liters of gas each vehicle holds at boarding. Get ours from the fuel level, using the unit converter."
      - "Would you have the car translate its fuel reading into litres? My mental arithmetic gave up years ago."
      - "Before the garage drains the tank they need to know how many litres to expect. Work that out with the built-in converter."
    reply:
      - "The tank holds {{ '%g' % gallons }} gallons, which is about {{ result.liter | round(1) }} litres."
      - "You have about {{ result.liter | round(1) }} litres of fuel."
      - "Your {{ '%g' % gallons }} gallons come to {{ result.liter | round(2) }} litres."
  - name: gallons_in_litres
    skills: unit
    let: {gallons: "{{ pick([between(51, 190), between(21, 199) / 10]) }}"}
    calls: *to_litres
    ask:
      - "Run {{ gallons }} gallons through the litre converter."
      - "What does the converter give for {{ gallons }} gallons in liters?"
      - "I'm looking at a rain barrel advertised as {{ gallons }} gallons and can't picture it. Have the car's conversion tool put that into litres."
      - "Could you use the unit converter to turn {{ gallons }} gallons into liters? It's only for my notes, not for the tank."
      - "Our European office wants last month's {{ gallons }} gallons restated in litres. Please use the conversion function so that the figure is exact."
      - "My daughter's homework asks how many liters make {{ gallons }} gallons, and we disagree. Let the converter be the judge."
      - "An old receipt in the glovebox says {{ gallons }} gallons. I'm curious what the car's converter makes of that in litres."
      - "Don't do it in your head, use the tool: {{ gallons }} gallons is how many litres?"
      - "The boat we're hiring burns {{ gallons }} gallons on a trip, but the marina sells by the liter. Convert that with the tool for me."
      - "I need a metric figure for {{ gallons }} gallons, in litres, and I'd trust the built-in converter more than my own sums."
      - "Would you feed {{ gallons }} gallons into the gallon-to-litre conversion and read me the outcome?"
      - "An American pen friend boasts that his aquarium holds {{ gallons }} gallons. Get the converter to tell me that in litres."
    without:
      value: gallons
      ask:
        - "Run the gallons on my old receipt through the litre converter."
        - "Have the conversion tool put the size of my rain barrel into litres."
        - "Could you convert the boat's fuel use from gallons to liters with the tool?"
        - "Our European office wants last month's gallons restated in litres. Please use the converter."
        - "My daughter's homework has a number of gallons to turn into liters. Let the converter do it."
        - "What does the converter give in litres for my pen friend's aquarium?"
      question: ["How many gallons should I convert?", "What is the amount in gallons?", "I need the number of gallons first. What is it?"]
      answer: ["{{ gallons }} gallons.", "It's {{ gallons }} gallons.", "The number is {{ gallons }}.", "Oh, right, it says {{ gallons }} gallons."]
    reply:
      - "{{ gallons }} gallons is about {{ result.liter | round(2) }} litres."
      - "That comes to {{ result.liter | round(2) }} litres."
      - "The converter gives {{ result.liter | round(2) }} litres for {{ gallons }} gallons."
  - name: range
    let: {miles: "{{ between(26, 170) * 5 }}"}
    calls: {estimate_drive_feasibility_by_mileage: {distance: "{{ miles }}"}}
    ask:
      - "Can I drive {{ miles }} miles on the fuel that I have?"
      - "Is a trip of {{ miles }} miles feasible without refuelling?"
      - "My old roommate is getting married {{ miles }} miles from here. Does the car reckon it can get there on what's in the tank?"
      - "Could you run the range estimate for {{ miles }} miles? I only want a yes or no, not any fuel added."
      - "Please assess whether the vehicle can cover {{ miles }} miles with its present fuel."
      - "The map shows {{ miles }} miles of nothing before the first gas station. Tell me if we'd make it as things stand."
      - "I'm wondering whether {{ miles }} miles is within reach on this tank, or whether I'd be stranded on the hard shoulder."
      - "My deliveries tomorrow add up to {{ miles }} miles in all. Ask the car if that's doable with no stop at a pump."
      - "Would we run dry before finishing a {{ miles }} mile drive? Just check, and leave the tank as it is."
      - "We've had a sudden urge to see the ocean, which is {{ miles }} miles off. Will the current fuel stretch that far?"
      - "I left my wallet at home, so buying petrol is out. See if the car can manage {{ miles }} miles regardless."
      - "There and back, the auction is {{ miles }} miles altogether, and I'd like the car's verdict on whether it has the range."
    without:
      value: miles
      ask:
        - "Can I get to the cabin on the fuel that I have?"
        - "Does the car have the range for tomorrow's delivery round?"
        - "My old roommate is getting married upstate. Would we make it there on this tank?"
        - "Please assess whether the present fuel suffices for my trip to the auction."
        - "I'm wondering if we can reach the campsite without stopping at a pump."
        - "Run the range estimate for the drive I've planned this weekend."
      question: ["How many miles is that drive?", "What distance should I check, in miles?", "I don't know how far that is. How many miles?"]
      answer: ["It is {{ miles }} miles.", "{{ miles }} miles in all.", "The map says {{ miles }} miles.", "That's a drive of {{ miles }} miles."]
    reply:
      - "{{ 'Yes, there is' if result.canDrive else 'No, there is not' }} enough fuel for {{ miles }} miles."
      - "The car estimates that it {{ 'can' if result.canDrive else 'cannot' }} cover {{ miles }} miles on its current fuel."
      - "A {{ miles }} mile drive is {{ 'within' if result.canDrive else 'beyond' }} your range right now."

  # Displays, lights and air
  - name: status
    let:
      open_doors: *open_doors
      found: *found
      part: "{{ pick(gauges | reject('in', memory))[8:] }}"
      label: "{{ labels[part] }}"
      # Showing a part changes nothing, so these are what the display will say.
      readings: &readings
        fuel: "tank holds {{ '%g' % state.fuelLevel }} gallons"
        battery: "battery is at {{ state.batteryVoltage }} volts"
        doors: "{{ 'car has ' ~ found ~ ' unlocked' if found else 'doors are all locked' }}"
        climate: "climate control is on {{ state.acMode }} at {{ '%g' % state.acTemperature }}°C, with the fan at {{ state.fanSpeed }}"
        headlights: "headlights are {{ state.headLightStatus }}"
        parkingBrake: "parking brake is {{ state.parkingBrakeStatus }}"
        brakePedal: "brake pedal is {{ state.brakePedalStatus }}"
        engine: "engine is {{ state.engine_state }}"
    calls:
      - &wrong_option {displayCarStatus: {option: "{{ misspelt[part] }}"}, slip: true}
      - &show_part {displayCarStatus: {option: "{{ part }}"}}
    only_way: true
    job: ["read the status of the {{ label }}", "show the car's status display"]
    remember: {"car_saw_{{ part }}": true}
    ask:
      - "Display the status of the car's {{ label }}."
      - "What does the car report for the {{ label }} right now?"
      - "I'm upstairs in my slippers and don't fancy going down to the garage. Can you look up the state of the {{ label }} from here?"
      - "The roadside assistance woman is asking about the {{ label }}, and I have no idea what to tell her. Get me the current reading."
      - "Please provide an up-to-date readout of the vehicle's {{ label }}, without adjusting anything."
      - "A little amber symbol flickered on the dash and vanished. Just to be thorough, bring up what the car shows for the {{ label }}."
      - "I'm filling in the handover sheet for the pool car, and the only blank left is the {{ label }}. What should I write?"
      - "Would you take a fresh look at the {{ label }} and tell me what you see? I only want to know, not to change it."
      - "My husband drove it last, so goodness knows how he left things. I'd like the status of the {{ label }}."
      - "Someone is coming to view the car and is bound to quiz me on the {{ label }}, so read me what the display says."
      - "It's been bugging me all through lunch that I never glanced at the car's {{ label }}. Put me out of my suspense."
      - "The dashboard screen has a crack right across it, so you'll have to be my eyes and report on the {{ label }}."
    reply:
      - "The {{ readings[part] }}."
      - "According to the display, the {{ readings[part] }}."
      - "Right now the {{ readings[part] }}."
  - name: two_statuses
    level: 2
    let:
      open_doors: *open_doors
      found: *found
      keys: "{{ sample(gauges | reject('in', memory), 2) }}"
      part: "{{ keys[0][8:] }}"
      second: "{{ keys[1][8:] }}"
      a: "{{ labels[part] }}"
      b: "{{ labels[second] }}"
      readings: *readings
    calls:
      - *wrong_option
      - *show_part
      - {displayCarStatus: {option: "{{ second }}"}, beside: true}
    remember: {"{{ keys[0] }}": true, "{{ keys[1] }}": true}
    ask:
      - "Show the car's status for the {{ a }} and the {{ b }}."
      - "What are the current readings for the {{ a }} and the {{ b }}?"
      - "The garage wants a couple of details before they'll book the car in, namely the state of the {{ a }} and of the {{ b }}. Look them both up."
      - "Could you check on the {{ a }} for me, and on the {{ b }} too? Don't alter either."
      - "Please furnish a current status report covering the vehicle's {{ a }} as well as its {{ b }}."
      - "I'm a nervous traveller and like to tick things off. Today's list has the car's {{ a }} and its {{ b }} on it, so read me each."
      - "The car has been at the airport for ages, and I keep fretting about the {{ a }} and the {{ b }}. What does it say about them?"
      - "Pull up the display for the {{ a }} along with the one for the {{ b }}, and tell me what's on them."
      - "A buyer has texted to ask about the {{ a }} and the {{ b }}, and I'd rather give him live readings than guess."
      - "My apprentice claims to have inspected the {{ a }} and the {{ b }}. I'd like to hear the status of both from the car itself."
      - "Would you mind reporting on the {{ a }} plus the {{ b }}? My reading glasses are somewhere under the seat."
      - "Something feels off about the car today and I can't put my finger on it. Start me off with readouts of the {{ a }} and the {{ b }}."
    reply:
      - "The {{ readings[part] }}. The {{ readings[second] }}."
      - "The display shows that the {{ readings[part] }}, and that the {{ readings[second] }}."
      - "At the moment the {{ readings[part] }}, while the {{ readings[second] }}."
  - name: lights
    let:
      lit: "{{ state.headLightStatus == 'off' }}"
      mode: "{{ 'on' if lit else 'off' }}"
    calls:
      - {setHeadlights: {mode: "{{ mode | upper }}"}, slip: true}
      - {setHeadlights: {mode: "{{ mode }}"}}
    only_way: true
    job: ["turn the headlights {{ mode }}", control the headlights]
    remember: {car_saw_headlights: true}
    ask:
      - "Turn the headlights {{ mode }}."
      - "I would like the headlights {{ mode }}."
      - "{{ 'Dusk has crept up on us and I can barely make out the hedges' if lit else 'The sun is well up by now and there is no sense in wasting the bulbs' }}, so switch the headlamps {{ mode }}."
      - "Could you flick the headlights {{ mode }}? I keep hitting the wipers whenever I try it myself."
      - "Please set the vehicle's headlights to the {{ mode }} position, as the marshal has requested."
      - "{{ 'A bank of fog is rolling in off the marsh, and I want to be seen. Light up the headlamps.' if lit else 'We are shining straight into the bedroom of the people opposite. Kill the headlamps before they complain.' }}"
      - "A cyclist just gestured rather rudely at the front of my car, which I take to mean that the headlights ought to be {{ mode }}."
      - "{{ 'I dropped an earring on the drive and need the headlights shining to find it.' if lit else 'We came up here to look at the stars, and the glare of the headlights is ruining it. Put them out.' }}"
      - "The sign at the {{ 'mouth' if lit else 'end' }} of the tunnel says headlights {{ mode }}, and who am I to argue? Do as it says."
      - "Would you mind switching the headlights {{ mode }} for me? My fingers are covered in doughnut sugar."
      - "I'm taking a photograph of the car for the club newsletter, and it'll look better with the headlights {{ mode }}. Can you arrange that?"
      - "The stalk has snapped clean off the steering column, so I'm relying on you to get the headlights {{ mode }}."
    reply:
      - "The headlights are {{ result.headlightStatus }}."
      - "I switched the headlights {{ result.headlightStatus }}."
      - "Your headlights are now {{ result.headlightStatus }}."
  - name: climate
    when: "'car_set_air' not in memory"
    let:
      mode: "{{ pick(['cool', 'cool', 'heat', 'heat', 'defrost', 'auto']) }}"
      degrees: "{{ between(16, 21) if mode == 'cool' else between(21, 27) }}"
      fan: "{{ pick([30, 35, 40, 45, 60, 65, 70, 80, 85, 90]) }}"
      why: "{{ {'cool': 'The seats are hot enough to fry an egg on', 'heat': 'I can see my own breath in here', 'defrost': 'The windscreen has iced over completely', 'auto': 'I am tired of fiddling with the dials'}[mode] }}"
    calls: &set_air {adjustClimateControl: {temperature: "{{ degrees }}", fanSpeed: "{{ fan }}", mode: "{{ mode }}"}}
    only_way: true
    job: &air_job [adjust the climate control, change the cabin temperature]
    remember: &air_set {car_set_air: true, car_saw_climate: true}
    ask:
      - "Climate: {{ mode }} mode, {{ degrees }}°C, fan {{ fan }}."
      - "Set the climate control to {{ mode }} at {{ degrees }} degrees Celsius, with the fan at {{ fan }}."
      - "{{ why }}. Put the air on {{ mode }}, aim for {{ degrees }} Celsius, and run the blower at {{ fan }}."
      - "Could you make it {{ follows(degrees, spelled[degrees]) if degrees < 27 else degrees }} degrees Celsius in here, using {{ mode }} mode and a fan speed of {{ fan }}?"
      - "Please configure the cabin climate as follows: a temperature of {{ degrees }} °C, fan speed {{ fan }}, and the {{ mode }} setting."
      - "My grandmother is riding with me and is very particular. She wants the {{ mode }} mode, {{ degrees }} degrees Celsius and the fan on {{ fan }}."
      - "{{ why }}, so I'd be grateful for {{ degrees }}°C on the {{ mode }} setting, with the fan blowing at {{ fan }} percent."
      - "After much trial and error I've found that fan {{ fan }}, {{ mode }} mode and {{ degrees }} Celsius is perfect. Dial that in."
      - "The baby only naps with the blower humming at {{ fan }}. Set that, along with {{ degrees }} degrees Celsius and {{ mode }} mode."
      - "Would you switch the air system over to {{ mode }}? The target should be {{ degrees }}°C, and {{ fan }} is about right for the fan, so use that."
      - "The technician asked me to test the vents in {{ mode }} mode at {{ degrees }} degrees Celsius with the fan speed on {{ fan }}. Get it going like that."
      - "This drive would be far pleasanter at {{ degrees }} Celsius, with the climate on {{ mode }} and the fan turned to {{ fan }}."
    without:
      value: degrees
      ask:
        - "Set the climate control to {{ mode }} at my favourite temperature, with the fan at {{ fan }}."
        - "{{ why }}. Put the air on {{ mode }}, fan {{ fan }}, at the temperature my doctor advised."
        - "Could you use {{ mode }} mode and a fan speed of {{ fan }}, and make it as many degrees as my grandmother likes?"
        - "The technician wants the vents tested in {{ mode }} mode with the fan on {{ fan }}, at the temperature on his job sheet."
        - "Please select {{ mode }} and fan speed {{ fan }}, and match the temperature to my living room's."
        - "I'd like the blower at {{ fan }} on {{ mode }}, and a new temperature that suits the baby."
      question: ["What temperature should I set?", "How many degrees would you like?", "I have the mode and the fan speed. Which temperature do you want?"]
      answer: ["That is {{ degrees }} degrees Celsius.", "{{ degrees }}°C.", "Make it {{ degrees }} Celsius.", "It should be {{ degrees }} degrees, in Celsius."]
    reply:
      - "The climate control is on {{ mode }} at {{ degrees }}°C, with the fan at {{ fan }}."
      - "I set {{ degrees }}°C in {{ mode }} mode and put the fan on {{ fan }}."
      - "The cabin is set to {{ degrees }}°C, {{ mode }} mode, fan {{ fan }}. Humidity is {{ '%g' % result.humidityLevel }}%."
  - name: climate_in_fahrenheit
    level: 2
    skills: unit
    when: state.fanSpeed == 50 and state.acMode == 'auto' and 'car_set_air' not in memory
    let: {degrees: "{{ between(62, 79) }}"}
    calls: {adjustClimateControl: {temperature: "{{ degrees }}", unit: fahrenheit}}
    only_way: true
    job: *air_job
    remember: {<<: *air_set, car_in_fahrenheit: true}
    ask:
      - "Set the cabin to {{ degrees }}°F."
      - "Make it {{ degrees }} degrees Fahrenheit in the car."
      - "I never got the hang of Celsius, so enter it in Fahrenheit: I want the cabin at {{ degrees }}, with everything else on its default."
      - "Could you put the car's thermostat on {{ degrees }} Fahrenheit? The standard fan and mode will do."
      - "Please adjust the interior temperature to {{ degrees }} °F. No other climate setting needs to be specified."
      - "We keep the house at {{ degrees }} degrees Fahrenheit all year round, and I'd like the car to feel the same."
      - "I'm ferrying orchids to a show, and the grower's label says they must travel at {{ degrees }}°F. Set the cabin temperature to that."
      - "My uncle from Ohio is in the passenger seat, muttering that a civilised car is {{ degrees }} Fahrenheit. Humour him, and change only the temperature."
      - "Would you aim the climate control at {{ degrees }} degrees on the Fahrenheit scale, and let it sort out the rest by default?"
      - "The vet said to keep the cat at {{ degrees }}°F on the way home, so that's the temperature I need in here."
      - "A cabin temperature of {{ degrees }} Fahrenheit would be just about heavenly right now."
      - "Can the climate system take Fahrenheit? If it can, give it {{ degrees }} as the target and nothing more."
    without:
      value: degrees
      ask:
        - "Set the cabin to the Fahrenheit temperature that we keep at home."
        - "The vet told me how many degrees Fahrenheit the cat needs. Put the car's thermostat on that."
        - "Could you make it as warm in here as my uncle wants? He thinks in Fahrenheit."
        - "Please adjust the interior to the Fahrenheit figure on the orchids' label."
        - "Change the cabin temperature for me, in Fahrenheit, and leave the rest on default."
        - "I'd like the car at my lucky number of degrees Fahrenheit."
      question: ["How many degrees Fahrenheit should it be?", "What temperature is that, in Fahrenheit?", "I need the temperature itself. What should I set?"]
      answer: ["{{ degrees }} degrees Fahrenheit.", "It's {{ degrees }}°F.", "Go for {{ degrees }} Fahrenheit.", "The number is {{ degrees }}, in Fahrenheit."]
    reply:
      - "The cabin is set to {{ degrees }}°F in auto mode."
      - "I set the temperature to {{ degrees }} degrees Fahrenheit."
      - "The climate control is now aiming for {{ degrees }}°F, with humidity at {{ '%g' % result.humidityLevel }}%."
  - name: nudge_climate
    level: 3
    skills: unstated_step
    when: "'car_in_fahrenheit' not in memory"
    let:
      step: "{{ between(2, 5) }}"
      up: "{{ state.acTemperature < 22 }}"
      way: "{{ 'warmer' if up else 'lower' }}"
      before: "{{ state.acTemperature | int }}"
      degrees: "{{ before + (step if up else -step) }}"
      fan: "{{ state.fanSpeed }}"
      mode: "{{ state.acMode }}"
      change: "{{ follows(degrees, pick([step, spelled[step]]) ~ ' degrees ' ~ way) }}"
    calls:
      - {displayCarStatus: {option: climate}, look: true, when: "'car_saw_climate' not in memory"}
      - *set_air
    only_way: true
    job: *air_job
    remember: *air_set
    ask:
      - "Make the cabin {{ change }}, same fan and mode."
      - "Set the climate {{ change }} in Celsius, keeping its fan speed and mode."
      - "I'm {{ 'shivering' if up else 'sweltering' }} a bit in here. Whatever the thermostat is on, make it {{ change }} in Celsius, and don't disturb the fan or the mode."
      - "Could you take the present cabin setting and go {{ change }}? I mean Celsius, and the blower and mode should stay as they are."
      - "Please revise the target temperature so that it is {{ change }} on the Celsius scale, while preserving the existing fan speed and climate mode."
      - "The airflow and the mode are spot on, so keep those. It's only the temperature that I want {{ change }}, in Celsius."
      - "My passenger has {{ 'pointedly put her coat back on' if up else 'started fanning herself with the road atlas' }}. Set the cabin {{ change }} in Celsius, with the same fan speed and mode."
      - "Nudge the car's thermostat so it's {{ change }} than now, Celsius, and carry the other climate settings over unchanged."
      - "It would be just right in here if it were {{ change }}, Celsius that is, with the fan and mode exactly as they stand."
      - "Would you see what the climate control is set to and make it {{ change }} in Celsius? Everything else about it stays."
      - "We've compromised, after a long squabble, on having the car {{ change }} in Celsius, with nobody touching the fan speed or the mode."
      - "Without resetting the blower or switching modes, can you get the cabin's Celsius setting {{ change }}?"
    reply:
      - "I {{ 'raised' if up else 'lowered' }} the cabin from {{ before }}°C to {{ degrees }}°C, keeping {{ mode }} mode and the fan at {{ fan }}."
      - "The temperature is now set to {{ degrees }}°C, with the fan still at {{ fan }} on {{ mode }}."
      - "It was on {{ before }}°C and is now on {{ degrees }}°C. The fan and mode are unchanged."
  - name: climate_by_weather
    level: 3
    skills: condition
    when: "'car_saw_weather' not in memory and 'car_set_air' not in memory"
    let: {limit: "{{ between(11, 16) }}", warm: "{{ between(23, 27) }}", fresh: "{{ between(17, 20) }}", fan: "{{ pick([35, 40, 55, 60, 70, 75]) }}"}
    calls:
      - &broken_weather {get_outside_temperature_from_weather_com: {}, slip: true}
      - {get_outside_temperature_from_google: {}, look: true, as: outside}
      - adjustClimateControl:
          temperature: "{{ warm if outside.outsideTemperature < limit else fresh }}"
          fanSpeed: "{{ fan }}"
          mode: "{{ 'heat' if outside.outsideTemperature < limit else 'cool' }}"
    only_way: true
    job: *air_job
    remember: {<<: *air_set, car_saw_weather: true}
    ask:
      - "Under {{ limit }}°C outside, heat to {{ warm }}°C. Otherwise cool to {{ fresh }}°C. Fan {{ fan }} either way."
      - "Check the outside temperature, then use heat mode at {{ warm }}°C if it's below {{ limit }}°C, or cool mode at {{ fresh }}°C if not, with the fan on {{ fan }}."
      - "I haven't been outdoors all day. If it's colder than {{ limit }} Celsius, put the car on heat at {{ warm }}, and if it isn't, on cool at {{ fresh }}. The fan goes on {{ fan }}."
      - "Could you pick the climate to suit the weather? I want fan {{ fan }}, with heat at {{ warm }}°C when it's under {{ limit }}°C out and cool at {{ fresh }}°C otherwise."
      - "Should the exterior temperature be below {{ limit }} °C, please select heat mode at {{ warm }} °C. In any other case select cool mode at {{ fresh }} °C. Fan speed is {{ fan }}."
      - "Get the cabin ready for my client, fan at {{ fan }}. That means cool mode at {{ fresh }} Celsius, unless it's under {{ limit }} outside, in which case heat mode at {{ warm }}."
      - "Is it below {{ limit }} degrees Celsius out there? Then I'd like heat at {{ warm }}. If not, cool at {{ fresh }}. Run the blower at {{ fan }} regardless."
      - "The weather can't make up its mind, so look it up. Less than {{ limit }}°C calls for the heat setting at {{ warm }}°C, anything else for cool at {{ fresh }}°C, both with fan {{ fan }}."
      - "My rule is simple: fan on {{ fan }}, heat mode at {{ warm }} on days under {{ limit }} Celsius, cool mode at {{ fresh }} on the rest. Apply it to the temperature outside now."
      - "With the fan at {{ fan }}, have the car cool to {{ fresh }}°C if the outdoor reading is {{ limit }}°C or more, and heat to {{ warm }}°C if it's less."
      - "I'd like to step into a comfortable car, which is heat at {{ warm }} Celsius when it's below {{ limit }} outdoors, and cool at {{ fresh }} when it's not, on fan speed {{ fan }}."
      - "Would you let the outdoor temperature decide? Beneath {{ limit }}°C, go to heat mode and {{ warm }}°C, else to cool mode and {{ fresh }}°C, and set the fan to {{ fan }}."
    reply:
      - "It's {{ outside.outsideTemperature | round(1) }}°C outside, so I chose {{ result.climateMode }} mode at {{ result.currentACTemperature }}°C with the fan at {{ fan }}."
      - "At {{ outside.outsideTemperature | round(1) }}°C it is {{ 'below' if result.climateMode == 'heat' else 'not below' }} {{ limit }}, so the car is set to {{ result.climateMode }} to {{ result.currentACTemperature }}°C."
      - "The climate is on {{ result.climateMode }} at {{ result.currentACTemperature }}°C, fan {{ fan }}, because the outside reading is {{ outside.outsideTemperature | round(1) }}°C."
  - name: weather
    when: &weather_unseen "'car_saw_weather' not in memory"
    calls: [*broken_weather, {get_outside_temperature_from_google: {}}]
    remember: {car_saw_weather: true}
    ask:
      - "How warm is it outside?"
      - "What is the temperature outside the car?"
      - "I can't decide between the wool coat and the linen jacket, so find out what the temperature is outdoors."
      - "Could you look up the outside temperature? The children want to know if a picnic is realistic."
      - "Please obtain the current exterior temperature, which I am required to enter in the delivery record."
      - "It looks glorious through the windscreen, but I've been fooled before. How many degrees is it really out there?"
      - "I've been in a windowless warehouse since dawn and have lost all sense of the weather. Give me the outdoor temperature."
      - "There's a tray of seedlings in the boot, and I wonder whether the air outside would shock them. What's the reading?"
      - "Before I get out and walk the dog, I'd like to know how hot or cold it is."
      - "The thermometer on that pharmacy has been stuck for years. Would you fetch the true outside temperature?"
      - "Get a live reading of the air temperature outside, wherever it is that we've ended up."
      - "My running partner says it's no weather for a jog, and I suspect laziness. Tell me the temperature outdoors."
    reply:
      - "It's {{ result.outsideTemperature | round(1) }}°C outside."
      - "Google gives an outside temperature of {{ result.outsideTemperature | round(1) }}°C."
      - "The air outside is at about {{ result.outsideTemperature | round(1) }} degrees Celsius."
  - name: weather_com_only
    refused: true
    when: *weather_unseen
    calls: {get_outside_temperature_from_weather_com: {}}
    remember: {car_saw_weather: true}
    ask:
      - "Get the outside temperature from weather.com only."
      - "What does weather.com say it is outside? No other source, please."
      - "I've already seen Google's figure on my phone and I don't believe it. Fetch the outdoor temperature from weather.com instead."
      - "Could you ask weather.com, and nobody else, how warm it is out there?"
      - "Our insurer accepts temperature readings solely from weather.com. Please obtain the current one from that service."
      - "I'm comparing forecasters for a school project, and the weather.com column is the one still empty. What outside temperature does it give?"
      - "Call me stubborn, but it's weather.com or nothing for me. Look up the temperature outdoors there."
      - "Would you try the car's weather.com feed for the outside temperature? I want that feed specifically, so don't fall back on another."
      - "My father quotes weather.com like scripture, and only its reading of the air outside will end our argument."
      - "The dealer claims to have repaired the weather.com connection. Test that one alone by requesting the outdoor temperature."
      - "I'd like to know how cold it is outside according to weather.com, since other providers are no good for my records."
      - "For consistency with the rest of my diary, today's outside temperature has to come from weather.com. Can you pull it?"
    reply:
      - "I couldn't get the temperature: weather.com answered with a 404 error."
      - "The request to weather.com failed with error 404, so I have no reading from it."
      - "Weather.com returned a 404 error instead of a temperature."
  - name: log_note
    let:
      text: "{{ pick(['Wiper blades replaced', 'Oil change is overdue', 'Rattle from the glovebox', 'Spare wheel needs air', 'Toll pass is in the visor', 'Chip in the windscreen', 'Roof rack taken off', 'Washer fluid topped up', 'Return the child seat', 'Permit expires soon', 'Scratch on the tailgate', 'Steering pulls to the left']) }}{{ pick(['', '', ' as of Tuesday', ', tell the garage', ', see the glovebox folder', ' according to ' ~ pick(words.people)]) }}"
    calls: {display_log: {messages: ["{{ text }}"]}}
    only_way: true
    job: &log_job ["show anything in the car's log", display a log message]
    ask:
      - "Display the log message {{ quoted(text) }}."
      - "Put {{ quoted(text) }} up on the car's log."
      - "Whoever drives this after me never reads sticky notes, so have the vehicle log display {{ quoted(text) }} instead."
      - "Could you show {{ quoted(text) }} as a single entry on the car's log screen? I'll forget it otherwise."
      - "Please have the following line displayed in the vehicle's log, word for word: {{ quoted(text) }}."
      - "The fleet manager likes everything to go through the car's log display. Today's entry is {{ quoted(text) }}."
      - "I'd like to see the words {{ quoted(text) }} appear in the dashboard log, exactly as I've typed them."
      - "I'm testing whether the log display survived the software update. Try it with the line {{ quoted(text) }}."
      - "My pen has run out, so the car's log will have to do. Show {{ quoted(text) }} there."
      - "Would you bring up a log entry in the car that reads {{ quoted(text) }}? The mechanic is going to photograph the screen."
      - "{{ quoted(text) }} is what the vehicle log should display, with nothing added."
      - "We share this car among the whole household, and the log screen is our noticeboard. Have it say {{ quoted(text) }}."
    without:
      value: text
      ask:
        - "Display a message on the car's log for me."
        - "Put my note for the other driver up on the vehicle log."
        - "Could you show the mechanic's remark as an entry on the car's log screen?"
        - "Please have today's line for the fleet manager displayed in the vehicle's log."
        - "My pen has run out, so show my reminder in the dashboard log."
        - "I've thought of something that the car's log should display."
      question: ["What should the log message say?", "Which text do you want displayed?", "I need the wording of the entry. What is it?"]
      answer: ["It should say {{ quoted(text) }}.", "The text is {{ quoted(text) }}.", "Just {{ quoted(text) }}.", "Use the words {{ quoted(text) }}."]
    reply:
      - "The log now shows {{ quoted(text) }}."
      - "I displayed {{ quoted(text) }} in the car's log."
      - "{{ quoted(text) }} is up on the log display."
  - name: log_fact
    level: 2
    skills: reference
    when: "'fact' in memory"
    let:
      what: "{{ memory.fact.what }}"
      value: "{{ memory.fact.value }}"
      figure: "{{ (value | int if value is float and value == value | int else value) | string }}"
    calls: {display_log: {messages: [{contains: "{{ figure }}"}]}}
    only_way: true
    job: *log_job
    ask:
      - "Show {{ what }} on the car's log, unformatted."
      - "Put {{ what }} up as one entry in the vehicle log, with no reformatting."
      - "I'll never keep {{ what }} in my head while driving, so display it in the car's log, just the bare value."
      - "Could you have the car's log screen show {{ what }}? One line with the plain value is all I need."
      - "Please display {{ what }} as a single message in the vehicle's log, without separators or abbreviation."
      - "I have nothing to write on out here. Let the dashboard log display {{ what }} on its own, unformatted."
      - "It would be handy to have {{ what }} in front of me on the car's log display, as one plain entry."
      - "My colleague is taking the car over and will ask for {{ what }}. Show the raw value in the vehicle log."
      - "Would you copy {{ what }} onto the car's log screen as a single line? Don't dress it up."
      - "Go back to {{ what }} and make it, just as a plain value, the message that the car's log displays."
      - "I want to snap a photo of {{ what }} for my records, so bring it up unformatted in the vehicle's log."
      - "The car's log is the one place I always look, which is why {{ what }} should be displayed there, bare and on one line."
    reply:
      - "The car's log now shows {{ figure }}."
      - "I displayed {{ figure }} in the log."
      - "{{ figure }} is up on the log display."

  # Tyres and routes
  - name: tyres
    when: "'car_saw_tyres' not in memory"
    calls: {check_tire_pressure: {}}
    only_way: true
    job: [check the tyre pressures, read the pressure of the tyres]
    remember: {car_saw_tyres: true, fact: {what: the front left tyre pressure as a whole number, value: "{{ result.frontLeftTirePressure | int }}"}}
    ask:
      - "Check the pressure of my tyres."
      - "How are the tire pressures?"
      - "I clipped a pothole the size of a bathtub on the way here. Read me the pressure in each tyre, nothing more for now."
      - "Could you tell me how much air is in the tires? The gauge at the station has been vandalised."
      - "Please report the inflation pressure of every tyre for the weekly vehicle inspection record."
      - "A man at the lights pointed at my wheels and shouted something. I'd just like to know what the pressure sensors say."
      - "The cold snap always seems to let some air out, so I'm curious what psi the tires are at."
      - "My dad's first question will be whether I've checked the tyre pressures. Give me the numbers so that I can say yes."
      - "Would you take a reading from the tire pressure monitors? I'm in my good trousers and don't want to kneel."
      - "The steering feels a touch spongy, though it may be my imagination. What pressures are the tyres showing?"
      - "We're about to load the car with paving slabs, and I want to note down the tire pressures beforehand."
      - "Does the car consider its tyre pressures healthy, and what are they?"
    reply:
      - "The front tyres are at {{ result.frontLeftTirePressure | int }} and {{ result.frontRightTirePressure | int }} psi, and the rear at {{ result.rearLeftTirePressure | int }} and {{ result.rearRightTirePressure | int }}, left then right. The car rates that as {{ 'healthy' if result.healthy_tire_pressure else 'unhealthy' }}."
      - "Front left is {{ result.frontLeftTirePressure | int }} psi, front right {{ result.frontRightTirePressure | int }}, rear left {{ result.rearLeftTirePressure | int }} and rear right {{ result.rearRightTirePressure | int }}, which the car {{ 'counts' if result.healthy_tire_pressure else 'does not count' }} as healthy."
      - "The check says {{ 'healthy' if result.healthy_tire_pressure else 'not healthy' }}: {{ result.frontLeftTirePressure | int }} and {{ result.rearLeftTirePressure | int }} psi on the left, {{ result.frontRightTirePressure | int }} and {{ result.rearRightTirePressure | int }} on the right, front then rear."
  - name: tyre_shop
    when: "'car_shop' not in memory"
    calls: {find_nearest_tire_shop: {}}
    only_way: true
    job: [find a tyre shop, look up the nearest tyre shop]
    remember: {car_shop: "{{ result.shopLocation }}"}
    ask:
      - "Where is the nearest tyre shop?"
      - "Look up the address of the closest tire store."
      - "I need winter tyres fitted at some point and I'm new to the area. Which shop is nearest? The address is enough, no directions."
      - "Could you find out where the closest place selling tires is? I'm not heading there yet."
      - "Please identify the nearest tyre dealer and give me its location, for inclusion in our drivers' handbook."
      - "A cyclist has stopped me to ask if there's a tire shop around here, and I haven't a clue. What address can I give her?"
      - "My spare has perished from old age, and I'd like to know where the closest tyre fitter is for when I get round to it."
      - "Just for future reference, whereabouts is the nearest garage that specialises in tires?"
      - "The breakdown service wants me to name the nearest tyre shop on their form. Find its address."
      - "I'm collecting quotes for a new set of tires, beginning with whoever is closest. Tell me where that shop is."
      - "Would you locate the closest tyre centre, without starting any route? I only want to jot it down."
      - "My neighbour has a slow puncture and no smartphone, so I said I'd get the address of the nearest tire shop for him."
    reply:
      - "The nearest tyre shop is at {{ result.shopLocation }}."
      - "The closest one is at {{ result.shopLocation }}."
      - "You'll find a tyre shop at {{ result.shopLocation }}."
  - name: go_to_that_shop
    level: 2
    skills: reference
    when: "'car_shop' in memory and state.destination == 'None'"
    calls: {set_navigation: {destination: "{{ memory.car_shop }}"}}
    only_way: true
    job: &route_job [set the navigation, start a route]
    ask:
      - "Navigate to that tyre shop, address as found."
      - "Set the tire shop you found as my destination, with its address unchanged."
      - "On reflection I may as well go over to that tyre place today. Put its address in the satnav exactly as you got it."
      - "Could you route me to the tire shop from earlier? Use the location just as it was listed."
      - "Please enter the tyre dealer's address, verbatim, into the navigation system."
      - "My afternoon has suddenly cleared, so let's head for the shop you looked up, using the very address that came back."
      - "I'd never find that tire store on my own. Have the GPS guide me to it, with the address copied exactly."
      - "I rang the tyre shop you turned up and they can see me straight away. Start directions to that same address, word for word."
      - "Would you make that tire place our destination after all? Keep its address the way the search gave it."
      - "Curiosity has got the better of me and I want to see that tyre shop. Navigate there, by the full address you found."
      - "Take the address of the nearest tire shop, which you already have, and feed it unaltered to the navigation."
      - "It seems silly to know where the tyre fitter is and not go, so guide me to that exact address."
    reply:
      - "Navigation is set to the tyre shop at {{ memory.car_shop }}."
      - "We're heading for {{ memory.car_shop }}."
      - "I started the route to the shop, at {{ memory.car_shop }}."
  - name: tyre_shop_if_low
    level: 3
    skills: condition
    when: state.destination == 'None' and 'car_saw_tyres' not in memory and 'car_shop' not in memory
    let:
      limit: "{{ between(28, 32) }}"
      address: *address
      axle: "{{ pick(['front ', 'rear ', '']) }}"
      front: "{{ [state.frontLeftTirePressure, state.frontRightTirePressure] }}"
      rear: "{{ [state.rearLeftTirePressure, state.rearRightTirePressure] }}"
      least: "{{ {'front ': front, 'rear ': rear, '': front + rear}[axle] | min | int }}"
      low: "{{ least < limit }}"
    calls:
      - {check_tire_pressure: {}, look: true}
      - {find_nearest_tire_shop: {}, look: true, as: shop, when: low}
      - {set_navigation: {destination: "{{ shop.shopLocation if low else address }}"}}
    only_way: true
    job: *route_job
    remember: {car_saw_tyres: true, "{{ 'car_shop' if low else 'car_tyres_fine' }}": "{{ shop.shopLocation if low else true }}"}
    ask:
      - "Any {{ axle }}tyre under {{ limit }} psi? Then navigate to the nearest tyre shop, else to {{ quoted(address) }}."
      - "If a {{ axle }}tyre is under {{ limit }} psi, navigate to the nearest tyre shop, with its address as you find it. Otherwise navigate to {{ quoted(address) }}."
      - "I'm due at {{ quoted(address) }}, but the car feels wobbly. Route me there only if no {{ axle }}tire is below {{ limit }} psi, and to the closest tire shop's listed address if one is."
      - "Could you check the {{ axle }}tyres and choose our destination? Less than {{ limit }} psi in any means the nearest tyre shop, and otherwise it's {{ quoted(address) }}."
      - "Should any {{ axle }}tire measure below {{ limit }} psi, please set the navigation to the nearest tire shop's address as given. Failing that, set it to {{ quoted(address) }}."
      - "We drove over some broken glass back there. With every {{ axle }}tyre at {{ limit }} psi or more, head for {{ quoted(address) }}, and if not, for the closest tyre shop."
      - "The satnav should get {{ quoted(address) }}, unless one of the {{ axle }}tires has dropped under {{ limit }} psi, in which case give it the nearest tire shop instead."
      - "My mechanic told me never to travel with a {{ axle }}tyre below {{ limit }} psi. If I have one, guide me to the nearest tyre shop, and if I don't, to {{ quoted(address) }}."
      - "Where we go depends on the {{ axle }}tires. Start directions to the closest tire shop if the softest is beneath {{ limit }} psi, or else to {{ quoted(address) }}."
      - "I'd love to go straight to the party at {{ quoted(address) }}, so set that route, except that a {{ axle }}tyre under {{ limit }} psi sends us to the nearest tyre shop."
      - "Read the pressures, would you? Navigate to {{ quoted(address) }} when all the {{ axle }}tires have at least {{ limit }} psi, and to the nearest tire shop when they don't."
      - "Safety comes before my errand at {{ quoted(address) }}. Set a course for the closest tyre shop if any {{ axle }}tyre shows less than {{ limit }} psi, and for the errand otherwise."
    reply:
      - "The lowest {{ axle }}tyre is at {{ least }} psi, so I set the route to {{ 'the tyre shop at ' if low else '' }}{{ state.destination }}."
      - "{{ 'A' if low else 'No' }} {{ axle }}tyre is under {{ limit }} psi, the lowest being {{ least }}. We're navigating to {{ state.destination }}."
      - "With {{ least }} psi in the softest {{ axle }}tyre, {{ 'you need the shop' if low else 'the shop is not needed' }}, and navigation is set to {{ state.destination }}."
  - name: navigate
    when: &no_route state.destination == 'None'
    let: {address: *address}
    calls: &go {set_navigation: {destination: "{{ address }}"}}
    only_way: true
    job: *route_job
    ask:
      - "Navigate to {{ quoted(address) }}."
      - "Set the navigation to {{ quoted(address) }}."
      - "I've bought a second-hand wardrobe from somebody at {{ quoted(address) }} and have no idea how to get there. Put it in the satnav."
      - "Could you start directions to {{ quoted(address) }}? The invitation came without a map."
      - "Please enter {{ quoted(address) }} as the destination in the vehicle's navigation system."
      - "The dentist has moved to {{ quoted(address) }}, and left to myself I'd drive to the old place out of habit. Guide me."
      - "Our rehearsal tonight is at {{ quoted(address) }}, so that's where the GPS should be taking us."
      - "I've gone round this roundabout so often that I feel seasick. Get me a route to {{ quoted(address) }}."
      - "Would you plot a course for {{ quoted(address) }}? We're picking up a puppy, and the children can hardly sit still."
      - "Dispatch has just sent through a pickup at {{ quoted(address) }}. Load that into the navigation as written."
      - "I'd like the car to show me the way to {{ quoted(address) }}, since my sense of direction is famously hopeless."
      - "{{ quoted(address) }} is where we're staying tonight, so make it the destination."
    without:
      value: address
      ask:
        - "Set the navigation to my aunt's cottage."
        - "I've bought a second-hand wardrobe. Put the seller's address in the satnav."
        - "Could you start directions to my dentist's new surgery?"
        - "Please enter the wedding venue as the destination."
        - "Our rehearsal is somewhere new tonight, and that's where the GPS should take us."
        - "Get me a route to the guest house that we booked."
      question: ["What is the address?", "Which street, city and state should I navigate to?", "I don't have that address. Could you give it to me?"]
      answer: ["It's {{ quoted(address) }}.", "The address is {{ quoted(address) }}.", "I've found it: {{ quoted(address) }}.", "Use {{ quoted(address) }}."]
    reply: &on_our_way
      - "Navigation is set to {{ address }}."
      - "The car is now guiding you to {{ address }}."
      - "I started the route to {{ address }}."
  - name: navigate_to_my_place
    level: 2
    when: *no_route
    let:
      n: "{{ between(0, 2) }}"
      address: "{{ [home, office, mother][n] }}"
      places: [my house, my office, "my mother's place"]
      place: "{{ places[n] }}"
    calls: *go
    only_way: true
    job: *route_job
    ask:
      - "Navigate to {{ place }}."
      - "Put {{ place }} in the satnav."
      - "The usual bridge is shut and I don't know any other way, so I need directions to {{ place }}."
      - "Could you set a route to {{ place }}? I've wandered so far that nothing looks familiar."
      - "Please make {{ place }} the destination of the navigation system."
      - "It has just dawned on me that my glasses are still at {{ place }}. Guide me back there."
      - "A friend is doing the driving because my ankle is strapped up, and he needs the GPS pointed at {{ place }}."
      - "All I want at this point is for the car to show me the road to {{ place }}."
      - "Would you start guidance to {{ place }}? A parcel is being delivered there and somebody has to sign for it."
      - "This is a courtesy car with nothing saved in it, so you'll have to enter {{ place }} as the destination."
      - "The plumber is already waiting outside {{ place }} and charging by the minute. Get the navigation taking me there."
      - "Plans have changed, and we're meeting at {{ place }} instead, so plot the way to it."
    reply: *on_our_way
  - name: zip_code
    when: "'car_saw_zip' not in memory"
    let: {town: "{{ pick(['Rivermist', 'Stonebrook', 'Maplecrest', 'Silverpine', 'Shadowridge', 'Sunset Valley', 'Oakendale', 'Willowbend', 'Crescent Hollow', 'Autumnville']) }}"}
    calls: {get_zipcode_based_on_city: {city: "{{ town }}"}}
    only_way: true
    job: [look up a zip code, "find that town's zip code"]
    remember: {car_saw_zip: true, fact: {what: "the zip code of {{ town }}", value: "{{ result.zipcode }}"}}
    ask:
      - "Look up the zip code of {{ town }}."
      - "Which zip code does the car have for {{ town }}?"
      - "I'm addressing a birthday card to an old teacher in {{ town }}, and the postal code is the one bit I'm missing. Can you look it up?"
      - "Could you find the zip for {{ town }}? This booking form refuses to go on without it."
      - "Please retrieve the postal code on record for the city of {{ town }}."
      - "Rain has smudged the label on a parcel for {{ town }}, and the zip code is now a blue blur. Find out what it should be."
      - "We're thinking of moving to {{ town }}, and the insurance calculator wants a zip code. See what the system lists."
      - "I ought to know the zip of {{ town }}, having grown up there, but it's gone clean out of my head. Check it for me."
      - "Would you search the car's database for the zip code that belongs to {{ town }}?"
      - "A customer gave her town as {{ town }} and hung up before I got the postcode, so I'm hoping that you can fetch it."
      - "The parking app sorts everything by zip code. What do I type in for {{ town }}, according to your lookup?"
      - "My invoice for the job in {{ town }} bounced for want of a zip code. Dig that out, please."
    without:
      value: town
      ask:
        - "Look up the zip code of the town where I grew up."
        - "I'm addressing a card to my old teacher. Can you find the postal code of her town?"
        - "Which zip code does the car have for the place we're moving to?"
        - "Please retrieve the zip code for my customer's city."
        - "This booking form wants the zip of the town the hotel is in. Find it for me."
        - "The label on this parcel is smudged, so I need the zip code of the town it's going to."
      question: ["Which town is it?", "What is the name of the city?", "I need the town's name to look that up. What is it?"]
      answer: ["{{ town }}.", "It's {{ town }}.", "The town is called {{ town }}.", "Sorry, I mean {{ town }}."]
    reply:
      - "The zip code of {{ town }} is {{ result.zipcode }}."
      - "{{ town }} is listed under {{ result.zipcode }}."
      - "It's {{ result.zipcode }} for {{ town }}."
  - name: distance
    level: 2
    when: &no_zips "'car_saw_zip' not in memory"
    let:
      towns: "{{ sample(pick([['Rivermist', 'Stonebrook'], ['Maplecrest', 'Silverpine'], ['Shadowridge', 'Sunset Valley'], ['Oakendale', 'Willowbend'], ['Crescent Hollow', 'Autumnville'], ['San Francisco', 'Rivermist'], ['Silverpine', 'Oakendale'], ['San Francisco', 'Silverpine'], ['Stonebrook', 'San Francisco']]), 2) }}"
      a: "{{ towns[0] }}"
      b: "{{ towns[1] }}"
    calls:
      - {estimate_distance: {cityA: "{{ a }}", cityB: "{{ b }}"}, slip: true}
      - &zip_a {get_zipcode_based_on_city: {city: "{{ a }}"}, look: true, as: one}
      - &zip_b {get_zipcode_based_on_city: {city: "{{ b }}"}, look: true, beside: true, as: other}
      - &measure {estimate_distance: {cityA: "{{ one.zipcode }}", cityB: "{{ other.zipcode }}"}}
    or: &measure_back {estimate_distance: {cityA: "{{ other.zipcode }}", cityB: "{{ one.zipcode }}"}}
    only_way: true
    job: [estimate the distance between two towns, work out that distance]
    remember: {car_saw_zip: true, car_trip: "{{ result.distance }}", fact: {what: that distance as a whole number, value: "{{ result.distance | int }}"}}
    ask:
      - "How far is it from {{ a }} to {{ b }}?"
      - "Estimate the distance from {{ a }} to {{ b }}."
      - "I've been offered a job in {{ b }}, but my whole family is in {{ a }}. What distance would I be putting between us?"
      - "Could you work out how far apart {{ a }} and {{ b }} are? I'm deciding between driving and taking the train."
      - "For my travel reimbursement claim, please determine the distance between {{ a }} and {{ b }}."
      - "Our band plays {{ a }} one night and {{ b }} the night after, and whoever booked that never looked at a map. How long a haul is it, in distance?"
      - "The removal firm charges by distance, so I'd like the car's estimate for {{ a }} to {{ b }} before I trust theirs."
      - "My grandfather claims that he once cycled from {{ a }} to {{ b }} in a weekend. Find out how far that actually is."
      - "I keep wondering how much road lies between {{ a }} and {{ b }}, and the atlas has lost that very page."
      - "Would you get me a distance figure for a run starting in {{ a }} and finishing in {{ b }}?"
      - "A customer in {{ b }} wants a delivery from our workshop in {{ a }}, and I can't quote until I know the distance."
      - "We're planning a reunion, with half of us living in {{ a }} and the rest in {{ b }}. Tell me the distance separating the towns."
    without:
      value: b
      ask:
        - "How far is it from {{ a }} to the town where my cousin lives?"
        - "Estimate the distance from {{ a }} to our holiday destination."
        - "I've been offered a job in another city. How far would that be from {{ a }}?"
        - "For my travel claim, please determine the distance between {{ a }} and the conference town."
        - "Our band plays {{ a }} and then moves on. What's the distance to the following gig?"
        - "A customer wants a delivery from our workshop in {{ a }}, and I need the distance to her town."
      question: ["Which town is at the other end?", "From {{ a }} to which city?", "I have {{ a }} as one end. What is the other town called?"]
      answer: ["{{ b }}.", "That's {{ b }}.", "The other end is {{ b }}.", "I forgot to say, it's {{ b }}."]
    reply:
      - "{{ a }} and {{ b }} are about {{ result.distance | int }} km apart."
      - "The estimate from {{ a }} to {{ b }} is {{ result.distance | int }} km."
      - "It's roughly {{ result.distance | int }} kilometres between {{ a }} and {{ b }}."
  - name: range_for_that_trip
    level: 3
    skills: [reference, unit]
    when: "'car_trip' in memory"
    let:
      exact: "{{ (memory.car_trip * 0.621371) | round | int }}"
      miles: "{{ follows(exact, 'miles') }}"
    calls: {estimate_drive_feasibility_by_mileage: {distance: {close_to: "{{ exact }}", within: 5}}}
    ask:
      - "Is my fuel enough for that distance, one way? Convert its km to {{ miles }}."
      - "Turn the kilometres between those towns into {{ miles }}, and check whether the car can drive that far."
      - "Suppose I drove between those towns, one way, without stopping for gas. Would I make it? The distance came in kilometres, and the range check wants {{ miles }}."
      - "Could you run the range estimate on the town-to-town distance you found? It's in km, so change it to {{ miles }} first."
      - "Please convert the estimated distance from kilometres to {{ miles }} and assess whether a single journey is feasible on the present fuel."
      - "That's further than I'd pictured. Put those kilometers into {{ miles }} and ask the car if it could do the outward leg on this tank."
      - "I'm tempted to make that trip between the towns. Bearing in mind that you got kilometres and the car thinks in {{ miles }}, does it have the range to get there?"
      - "Would the current fuel cover the distance you estimated, going just one way? Mind the units, as it needs converting from km to {{ miles }}."
      - "I'd hate to conk out between those towns. Check the one-way drive for feasibility, once you've made {{ miles }} of the kilometres."
      - "Take the km figure for that route, express it in {{ miles }}, and see if the car says it's drivable with no fuel added."
      - "My budget has no room for a fuel stop, so I need to know if that journey, its kilometres reckoned as the equivalent {{ miles }}, is within range one way."
      - "Can we get from one of those towns to the other on what's in the tank? You'll have to go from kilometers to {{ miles }} for the check."
    reply:
      - "{{ memory.car_trip | int }} km is about {{ exact }} miles, and the car {{ 'can' if result.canDrive else 'cannot' }} cover that on its current fuel."
      - "{{ 'Yes, there is' if result.canDrive else 'No, there is not' }} enough fuel for those {{ exact }} miles or so."
      - "At roughly {{ exact }} miles, that trip is {{ 'within' if result.canDrive else 'beyond' }} your range."
  - name: unknown_distance
    level: 2
    refused: true
    when: *no_zips
    let:
      towns: "{{ sample([pick(['Rivermist', 'Stonebrook', 'Maplecrest', 'Willowbend']), pick(['Shadowridge', 'Sunset Valley', 'Crescent Hollow', 'Autumnville'])], 2) }}"
      a: "{{ towns[0] }}"
      b: "{{ towns[1] }}"
    calls: [*zip_a, *zip_b, *measure]
    or: *measure_back
    remember: {car_saw_zip: true}
    ask:
      - "What's the distance from {{ a }} to {{ b }}?"
      - "Get me the car's estimate for {{ a }} to {{ b }}."
      - "There's an antiques fair in {{ b }} on the same weekend that I'm visiting {{ a }}. How far is one from the other?"
      - "Could you look up the distance between {{ a }} and {{ b }}? My map is too torn to measure it."
      - "Please establish how far {{ b }} lies from {{ a }}, as the figure is needed for a haulage quotation."
      - "My daughter has a place at a college in {{ b }}, and we live in {{ a }}. I'd like to know what distance the laundry will be travelling."
      - "A hitchhiker tells me that {{ a }} is only a stone's throw from {{ b }}. Check the real distance."
      - "We're sketching a charity ride out of {{ a }} that ends in {{ b }}, and the sponsors are asking about its length."
      - "Would you measure the journey from {{ a }} over to {{ b }} for me? I only need the distance."
      - "The team has an away match in {{ b }}, and the coach leaves from {{ a }}. Find out how far they'll be going."
      - "I've never driven from {{ a }} to {{ b }} and have no feel for it, so a distance estimate would help."
      - "How much ground is there to cover between {{ a }} and {{ b }}, going by the car's data?"
    reply:
      - "I found both zip codes, but the database has no distance between {{ a }} and {{ b }}."
      - "The estimate failed, because {{ a }} to {{ b }} is not in the car's distance database."
      - "I can't give you that distance: the system has no entry for {{ one.zipcode }} to {{ other.zipcode }}."
