# The word lists that twins are made from. Within a list, `_` stands for a space.

# Synonyms for the words in the names of functions. Each keeps the meaning in any name.
verbs:
  get: obtain fetch
  fetch: get retrieve
  retrieve: get fetch
  find: look_up locate
  locate: find
  search: look_up query
  lookup: find
  calculate: compute determine
  calc: compute
  compute: calculate determine
  determine: work_out
  estimate: approximate
  predict: forecast
  solve: work_out
  analyze: examine
  analyse: examine
  create: make
  make: create
  generate: produce
  build: construct
  update: modify
  modify: alter
  change: alter modify
  edit: revise
  adjust: tune
  delete: erase remove
  remove: delete
  cancel: revoke
  convert: transform
  buy: purchase
  purchase: buy
  book: reserve
  reserve: book
  send: dispatch
  show: display
  display: show
  view: show
  list: show_list_of
  check: inspect
  verify: confirm
  validate: verify
  run: execute
  execute: run
  perform: carry_out
  start: start_up
  stop: halt
  detect: identify
  identify: recognize
  compare: contrast
  sort: put_in_order
  filter: narrow_down
  set: configure
  plot: chart
  draw: sketch
  mix: blend
  login: sign_in
  logout: sign_out
  register: enroll
  activate: enable
  save: store
  extract: pull_out
  place: submit
  fill: top_up
  withdraw: take_out
  press: push
  parse: interpret
  notify: alert
  schedule: plan
  contact: reach
  follow: subscribe_to
# These verbs are nouns too, and count as verbs only at the start of a name.
also_nouns: >-
  search lookup estimate update change edit purchase book show display view list check run start
  stop sort filter set plot draw mix place fill press schedule contact build register make login
# A name that has no verb may take one of these from the start of its description.
plain_verbs: get fetch retrieve find calculate compute determine estimate predict convert

# The same for parameters, and for functions whose names have no such verb.
nouns:
  location: place
  city: town
  date: calendar_date
  quantity: count
  qty: quantity
  num: number
  id: identifier
  ids: identifiers
  type: kind
  category: category_name
  genre: style
  duration: time_span
  start: starting
  end: ending
  initial: starting
  final: ending
  max: maximum
  min: minimum
  maximum: max
  minimum: min
  avg: average
  average: mean
  include: with
  info: details
  information: details
  details: info
  detail: info
  stats: statistics
  statistics: stats
  content: text
  message: text
  msg: message
  keyword: search_term
  query: query_text
  title: title_text
  company: firm
  country: nation
  region: area
  price: price_value
  movie: film
  movies: films
  song: track
  artist: artist_name
  car: vehicle
  folder: directory
  dir: directory
  directory: folder
  filename: file
  path: location
  username: user_name
  user: user_name
  password: passphrase
  receiver: recipient
  recipient: receiver
  destination: target_destination
  origin: point_of_origin
  source: origin
  unit: measurement_unit
  units: measurement_units
  radius: radius_length
  height: height_value
  width: width_value
  mass: mass_value
  velocity: speed
  temp: temperature
  year: calendar_year
  years: year_count
  days: day_count
  rating: score
  limit: cap
  threshold: cutoff
  status: state
  format: format_type
  mode: setting
  color: colour
  language: language_name
  cuisine: food_style
  topic: subject
  subject: topic
  description: summary
  preferences: wishes
  options: choices
  items: articles
  symbol: ticker
  annual: yearly
  nearby: close_by
  finder: locator
  calculator: solver
  conversion: converter
  prediction: forecast
  params: parameters
  config: configuration
  loc: location
# A synonym would make these misleading, or they are terms of a standard.
fixed_parameters: >-
  user_agent user_id user_name user_first_name user_last_name content_type mime_type grant_type
  date_of_birth end_point endpoint source_code unit_price query_params

# For the functions of BFCL's backends alone. Elsewhere these names may mean anything.
commands:
  cat: show_file
  cd: change_directory
  cp: copy_item
  diff: compare_files
  du: disk_usage
  echo: write_text
  grep: search_in_file
  ls: list_directory
  mkdir: make_directory
  mv: move_item
  pwd: current_directory
  rm: delete_item
  rmdir: delete_directory
  tail: show_last_lines
  touch: create_file
  wc: count_in_file
  add: add_together
  power: raise_to_power
  mean: arithmetic_mean
# Of those, the ones that a description cannot mean as words of its sentence.
shell_commands: cd cp du grep ls mkdir mv pwd rm rmdir wc

# Words that say nothing of what a tool is for.
empty_words: >-
  the and for with from that this these those are was were will would can could should has have had
  what which who whom when where how why not any all some its their your you our his her them they
  into onto over under about between based given specific specified particular certain various
  using use used uses get gets retrieve retrieves fetch fetches find finds calculate calculates
  calculating compute computes return returns provide provides provided function tool api please
  want need like help tell give also then than there here one two new such each other optional
  optionally information details detail info within out per via does set just know
english: >-
  the a an and of to in for with from is are was what which who how when where why can could would
  i you my me it this that on at by be do does please if as or not have has want need get find give

# A tool and a question are related if each has a word of the same topic.
topics:
  mathematics: >-
    math sum add plus minus subtract multiply product divide equation solve root square factorial
    prime integer number digit derivative integral calculus algebra quadratic polynomial matrix
    vector geometry area volume perimeter circumference circle triangle rectangle sphere cone
    radius angle hypotenuse gcd hcf lcm divisor fibonacci logarithm percent fraction slope curve
  physics: >-
    physics velocity speed fast acceleration force mass energy gravity fall drop electric magnetic
    charge current voltage resistance capacitor field wave frequency heat entropy pressure density
    momentum thermodynamic light projectile displacement friction power temperature boil freeze
  chemistry: chemistry chemical molecule molar atom element compound reaction acid gas mole substance
  biology: >-
    biology cell dna rna gene genotype allele protein mutation bacteria organism species enzyme
    evolution neuron brain animal bird plant tree forest wildlife ecology habitat photosynthesis
  statistics: >-
    statistics probability chance odds mean average median deviation variance regression
    correlation sample test hypothesis binomial distribution dice coin model train predict data
  music: >-
    music song album artist singer band concert guitar piano violin instrument chord scale note
    melody tempo beat lyrics play listen track audio sound spotify
  weather: >-
    weather forecast temperature rain snow humidity wind sunny cloud climate storm cold hot warm
    degrees celsius fahrenheit precipitation umbrella air pollution emission carbon
  money: >-
    money price cost stock share market invest interest loan mortgage bank account balance currency
    exchange dollar euro usd tax profit revenue dividend finance pay bitcoin crypto fund debt
  places: >-
    distance far route direction drive map nearby near nearest closest location latitude longitude
    coordinate altitude elevation address travel trip flight airport hotel room traffic bus park
  food: >-
    food restaurant recipe cook bake meal dinner lunch breakfast eat dish cuisine ingredient
    calorie nutrition vegan pizza burger coffee drink grocery diet
  shopping: buy purchase order shop store product item price sale discount cart amazon walmart
  sports: >-
    sport game match team player score goal league season champion tournament football soccer
    basketball baseball tennis cricket nba nfl fifa olympic won win ranking chess poker card
  history: >-
    history historical war battle king monarch president empire century ancient treaty discover
    invent scientist religion church god born died
  law: law legal court case lawsuit judge crime criminal lawyer attorney sue felony
  art: art paint sculpture museum exhibition gallery artist color draw image picture photo
  shows: movie film theater cinema show ticket event actor director watch book novel author
  health: health patient doctor hospital medical bmi weight exercise sleep heart disease therapy
  mind: personality psychology behavior trait happiness sentiment emotion mood stress social
  units: convert conversion unit mile kilometer meter feet inch pound kilogram ounce gallon liter cup
  time: time timezone clock date calendar hour schedule alarm reminder
  text: text translate language word string sentence email message send
  computing: database sql query table record file array list sort user
  people: population census demographic people city country

# Numbers that cannot change without others changing too.
tied_subjects: >-
  heron sides deck poker blackjack chess dice die coordinates latitude longitude war battle treaty
  president election olympics olympic cup championship won winner discovered discovery invented
tied_numbers: >-
  century month day hour minute port code version zip zipcode postal atomic degree latitude lat
  longitude lon lng coordinates probabilities weights season order index level priority
  dimension dimensions resolution bits base64 age dpi floor grade
constants: 9.8 9.81 3.14 3.1416 2.718 273 273.15 298 360 365 8.314 24 12 52 60 90 180
number_words:
  n1: one a an once single first
  n2: two twice second double couple
  n3: three third thrice
  n4: four fourth
  n5: five fifth
  n6: six sixth
  n7: seven week
  n8: eight
  n9: nine
  n10: ten decade
  n12: twelve dozen

# The words in an argument's name that tell the sort of its value.
place_keys: city location loc destination origin place town from to start end
date_keys: date dates day
region_keys: country state province region zip zipcode postal airport timezone currency
person_keys: name user username person recipient receiver customer patient guest contact
colour_keys: color colour
identifier_keys: id identifier number account reference
free_text_keys: message content text title description body subject note resolution comment name
# Capitalised words that fit with any city.
untied_names: >-
  january february march april may june july august september october november december monday
  tuesday wednesday thursday friday saturday sunday celsius fahrenheit italian chinese mexican
  indian thai japanese vegan
us_cities:
  New_York: NY New_York
  Los_Angeles: CA California
  San_Francisco: CA California
  San_Diego: CA California
  Chicago: IL Illinois
  Boston: MA Massachusetts
  Seattle: WA Washington
  Miami: FL Florida
  Houston: TX Texas
  Dallas: TX Texas
  Austin: TX Texas
  Denver: CO Colorado
  Atlanta: GA Georgia
  Philadelphia: PA Pennsylvania
  Phoenix: AZ Arizona
  Portland: OR Oregon
  Las_Vegas: NV Nevada
  Detroit: MI Michigan
world_cities:
  London: UK United_Kingdom
  Paris: FR France
  Berlin: DE Germany
  Rome: IT Italy
  Madrid: ES Spain
  Lisbon: PT Portugal
  Vienna: AT Austria
  Oslo: NO Norway
  Tokyo: JP Japan
  Beijing: CN China
  Sydney: AU Australia
  Toronto: CA Canada
  Dublin: IE Ireland
  Prague: CZ Czechia
first_names:
  women: Alice Jane Mary Sarah Emma Anna Emily Laura Nora Olivia
  men: John Bob James Michael David Tom Peter Mike Daniel Oliver
colours: red blue green yellow purple black white pink brown
# Each can stand for its key in a message or a file's name, as the same part of speech.
everyday_words:
  hello: greetings
  great: wonderful terrific
  good: fine
  latest: newest
  final: last
  important: crucial
  urgent: immediate
  journey: trip
  adventure: expedition
  report: summary
  summary: digest
  notes: memos
  meeting: briefing
  data: records
  results: findings
  problem: fault
  ready: prepared
  completed: finished
  excited: thrilled
  thrilled: delighted
  please: kindly
  successfully: smoothly
  car: vehicle
  tires: tyres
  team: crew
  milk: juice
