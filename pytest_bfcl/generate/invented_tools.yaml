# Invented tools and model-written requests: prompts on which a KL term holds a fine-tuned model to its original tool calling.
- name: hydrology.flow_rate
  description: Calculate the flow rate through an open channel.
  required:
    width: [number, Width of the channel in metres.]
    depth: [number, Depth of the water in metres.]
  optional:
    lining: [string, The channel's lining., {enum: [earth, concrete], default: earth}]
  ask:
    - What is the flow rate through a channel 3 m wide with water 1.2 m deep?
    - Our concrete irrigation ditch is 80 cm across and the water stands at 35 cm. How much is going through it?
    - How much water flows down an earth canal that is 6 metres wide?
  several:
    - Compare the flow in a 2 m wide channel at water depths of 0.5, 1 and 1.5 m.
    - The estate has two drains. The old earth one is 4 m wide and runs 0.9 m deep, while its concrete replacement is 2.5 m wide and runs 1.1 m deep. Work out the flow rate of each.
- name: modular_inverse
  description: Find the multiplicative inverse of an integer modulo m.
  required:
    a: [integer, The integer to invert.]
    m: [integer, The modulus.]
  ask:
    - Find the inverse of 17 modulo 3120.
    - solve 7x ≡ 1 (mod 26) pls
    - 求 11 在模 97 下的乘法逆元。
  several:
    - What are the inverses of 3, 5 and 9 modulo 28?
    - For a cryptography worksheet I need the inverse of 23 mod 101, and then of 101 mod 23.
- name: series_geometric_sum
  description: Sum the first terms of a geometric series.
  required:
    first_term: [number, The first term.]
    ratio: [number, The common ratio.]
    terms: [integer, How many terms to add.]
  ask:
    - Sum the first 12 terms of the geometric series with first term 5 and ratio 3.
    - What is 8 + 4 + 2 + ... taken to twenty terms?
    - A king puts one grain on the first square and doubles it on each square after. How many grains lie on the first 32 squares altogether?
  several:
    - Starting from 100, add up 10 terms with ratio 0.9, and then with ratio 1.1.
    - "I have three series to check: a=2, r=-2, n=7; a=0.5, r=4, n=6; a=81, r=0.25, n=9."
- name: matrix_rank
  description: Compute the rank of a matrix.
  required:
    rows: [array, The matrix as a list of rows., {items: {type: array, items: {type: number}}}]
  optional:
    tolerance: [number, Values smaller than this count as zero., {default: 1.0e-06}]
  ask:
    - What is the rank of [[1, 2, 3], [2, 4, 6], [0, 1, 5]]?
    - Find the rank of the 3 by 3 identity matrix.
    - "rank of this, treat anything under 0.01 as zero\n1.0  2.0\n2.0  4.001"
  several:
    - Give the ranks of A = [[4, 0], [0, 0]] and B = [[1, 7], [3, 2]].
    - Compute the rank of [[1, 1], [1, 1.0005]] with tolerance 1e-2 and again with 1e-8.
- name: taylor_expand
  description: Expand a function as a Taylor polynomial.
  required:
    expression: [string, 'The function of x in Python syntax, e.g. ''x**2 * sin(x)''.']
    order: [integer, The highest power to keep.]
  optional:
    center: [number, The point to expand about., {default: 0}]
  ask:
    - Expand cos(x)/(1 - x) up to order 5.
    - I need the cubic Taylor polynomial of the square root of x around x = 4.
    - maclaurin series for e^(2x), thru the x^6 term
  several:
    - Give the order 2, order 4 and order 8 expansions of tan(x).
    - Expand log(x) about 1 to fourth order, and 1/(x^2 + 1) about 2 to third order.
- name: radix.convert
  description: Rewrite a whole number in another base.
  required:
    digits: [string, 'The number as written in the source base, without prefix.']
    from_base: [integer, The source base.]
    to_base: [integer, The target base.]
  ask:
    - Write the base 7 number 6051 in base 3.
    - whats 0x3FA9 in octal
    - My daughter's homework asks for two thousand and nineteen in base twelve. What should she get?
  several:
    - Express decimal 777 in binary, base 5 and base 36.
    - Turn binary 101101 and hexadecimal BEEF into ordinary decimal numbers.
- name: count_derangements
  description: Count the permutations that leave no item in its place.
  required:
    n: [integer, The number of items.]
  ask:
    - How many derangements of 9 objects are there?
    - A dozen colleagues draw names for Secret Santa. In how many ways can nobody draw their own?
    - Count the ways my guests could all go home with the wrong coat.
  several:
    - Find the number of derangements for every n from 4 to 7.
    - One postman misdelivers all of 6 letters, another all of 11. In how many ways can each do it?
- name: graph_spanning_tree
  description: Find a spanning tree of a weighted graph.
  required:
    edges: [array, The weighted edges., {items: {type: object, properties: {u: {type: string}, v: {type: string}, weight: {type: number}}}}]
  optional:
    objective: [string, Whether to minimise or maximise total weight., {enum: [min, max], default: min}]
  ask:
    - Find the minimum spanning tree for edges A-B 4, B-C 2, A-C 5 and C-D 1.
    - Cable from the barn to the house costs 300, house to shed 120, and barn to shed 210. What is the cheapest way to connect all three?
    - "max spanning tree: (p,q,1.5) (q,r,3) (p,r,2.2)"
  several:
    - For the graph X-Y 7, Y-Z 3, X-Z 9, give both the lightest and the heaviest spanning tree.
    - "Get a minimum spanning tree for each of two separate networks. First: a-b 1, b-c 6, a-c 2. Second: k-l 8, l-m 4, k-m 5."
- name: stats.trimmed_mean
  description: Average a sample after dropping its extremes.
  required:
    values: [array, The observations., {items: {type: number}}]
  optional:
    proportion: [number, 'Fraction cut from each end, between 0 and 0.5.', {default: 0.1}]
  ask:
    - Find the 20% trimmed mean of 3, 8, 9, 11 and 64.
    - judges gave 8.5 9.0 7.5 9.5 8.0 8.5 6.0 9.0 8.5 10, trimmed mean?
    - Calcula la media recortada de 12, 15, 14, 90, 13, 2, 16 y 15, quitando el 25 % de cada extremo.
  several:
    - Trim 5%, then 15%, then 30% from each end of [2, 4, 4, 5, 6, 7, 7, 9, 12, 50] and give the mean each time.
    - The morning shift logged handling times of 41, 39, 44, 120 and 40 seconds, and the night shift 52, 49, 8, 55 and 51. Cut a fifth from both ends and average each shift.
- name: survey_sample_size
  description: Work out how many respondents a survey needs.
  required:
    margin: [number, Margin of error as a decimal.]
  optional:
    confidence: [number, Confidence level as a decimal., {default: 0.95}]
    population: [integer, 'Size of the population, if finite.']
  ask:
    - How many people must I poll for a margin of error of 3%?
    - We have 4,200 employees and HR wants to be 99 percent sure of the result to within five points. How many should be surveyed?
    - n needed for moe .025 at 90% conf
  several:
    - Show the sample sizes for margins of 1%, 2% and 4%.
    - Two villages, with 850 and 12,000 residents, are being surveyed separately at a 5% margin. How many responses do we need in each?
- name: poisson_tail
  description: Probability of a count of events under a Poisson distribution.
  required:
    rate: [number, Mean number of events per interval.]
    count: [integer, The count of interest.]
  optional:
    tail: [string, Which probability to return., {enum: [exactly, at_most, at_least], default: exactly}]
  ask:
    - With a Poisson mean of 4.2, what is the probability of exactly 6 events?
    - Our lift breaks down 1.5 times a month on average. What are the odds of four or more breakdowns next month?
    - P(X<=2), X~Poi(0.8)
  several:
    - A side averages 1.7 goals a match. Find the chance that it scores none, exactly one, and at least three.
    - Desk A gets 9 calls an hour and desk B gets 14. For each, how likely is an hour with no more than 10 calls?
- name: stats.rank_correlation
  description: Measure the rank correlation of two paired samples.
  required:
    x: [array, First sample., {items: {type: number}}]
    y: [array, Second sample., {items: {type: number}}]
  optional:
    method: [string, The coefficient., {enum: [spearman, kendall], default: spearman}]
  ask:
    - Compute Kendall's tau between [1, 2, 3, 4, 5] and [2, 1, 4, 5, 3].
    - Four students slept 5, 8, 6.5 and 7 hours and scored 61, 88, 70, 69 respectively. Do the rankings agree?
    - "sleep_h,errors\n4,12\n6,9\n7,10\n9,3\n\nspearman on these two columns please"
  several:
    - Give both Spearman and Kendall for x = 10, 20, 30, 40 and y = 7, 3, 9, 12.
    - Prices were 5, 6, 8, 11. Correlate them by rank with sales (90, 85, 60, 62) and also with complaints (1, 0, 4, 7).
- name: diagnostic_posterior
  description: Probability of a condition given a test result.
  required:
    prevalence: [number, 'Prior probability, from 0 to 1.']
    sensitivity: [number, 'True positive rate, from 0 to 1.']
    specificity: [number, 'True negative rate, from 0 to 1.']
  optional:
    positive: [boolean, Whether the test came back positive., {default: true}]
  ask:
    - A disease affects 2% of people. A test has 95% sensitivity and 90% specificity. What does a positive result imply?
    - One in a thousand welds is cracked. The scanner catches 98% of cracks and passes 97% of sound welds. This weld tested negative, so how likely is it to be cracked anyway?
    - The test is 99% sensitive and 96% specific and I tested positive. What's the chance I really have it?
  several:
    - With sensitivity 0.85 and specificity 0.99, find the posterior after a positive test at prevalences of 0.5%, 5% and 25%.
    - prevalence 10%, sens 80%, spec 93%. need the probability after a positive and after a negative
- name: geometry.frustum_volume
  description: Calculate the volume of a truncated cone.
  required:
    top_radius: [number, Radius of the top face.]
    bottom_radius: [number, Radius of the bottom face.]
    height: [number, Vertical height.]
  optional:
    unit: [string, The length unit., {default: cm}]
  ask:
    - Find the volume of a frustum with top radius 3 cm, bottom radius 7 cm and height 10 cm.
    - My planter is 16 inches in diameter at the rim, 10 at the base and 14 tall. How much soil fits?
    - "hopper: r top 1.8m, r bottom 0.3m, h 2.4m. volume?"
  several:
    - A café's cups all have a top radius of 4.5 cm and a base radius of 3 cm, and come 9, 12 or 15 cm high. What does each hold?
    - "Which is larger: a bucket with top radius 15, bottom radius 11 and height 28, or one with top 18, bottom 9 and height 25? All in centimetres."
- name: polygon_centroid
  description: Find the centroid of a simple polygon.
  required:
    vertices: [array, 'The corners in order, as [x, y] pairs.', {items: {type: array, items: {type: number}}}]
  ask:
    - Find the centroid of the polygon (0,0), (6,0), (6,2), (2,5).
    - I cut a plywood triangle with corners at the origin, (40, 0) and (10, 25). Where will it balance?
    - POLYGON((1 1, 5 1, 7 4, 3 6)) centroid
  several:
    - Locate the centroids of triangle (0,0), (3,0), (0,9) and of quadrilateral (-2,-1), (2,-1), (3,3), (-1,4).
    - Plot A has corners [[0,0],[8,0],[8,3]], plot B [[1,1],[4,2],[2,7]] and plot C [[5,5],[9,5],[9,9],[5,8]]. I want a label at the centre of each.
- name: chord_length
  description: Length of the chord cut off by a central angle.
  required:
    radius: [number, Radius of the circle.]
    angle: [number, The central angle.]
  optional:
    angle_unit: [string, Unit of the angle., {enum: [degrees, radians], default: degrees}]
  ask:
    - How long is the chord subtending 75° in a circle of radius 12?
    - radius 4.4, angle 1.3 rad, chord = ?
    - Tính độ dài dây cung chắn góc ở tâm 120 độ trong đường tròn bán kính 9.
  several:
    - In a circle of radius 20, find the chords for 30, 45, 60 and 90 degrees.
    - I am laying out two arches. One has radius 2.5 and spans a right angle; the other has radius 6 and spans 0.7 radians. How wide is each opening?
- name: geometry.rotate_point
  description: Rotate a point in the plane.
  required:
    point: [array, 'The point as [x, y].', {items: {type: number}}]
    degrees: [number, The angle; positive is anticlockwise.]
  optional:
    pivot: [array, 'Centre of rotation as [x, y].', {items: {type: number}, default: [0, 0]}]
  ask:
    - Rotate (3, 4) by 60 degrees anticlockwise about the origin.
    - Where does (-2, 5) land after a clockwise quarter turn around (1, 1)?
    - sprite at x=120 y=80, spin it 180 round the screen centre 320,240
  several:
    - Rotate each of the corners (1,0), (4,0) and (4,2) by 35 degrees.
    - Turn the point (7, -1) about (2, 2) by 15 degrees, once in each direction.
- name: pendulum_period
  description: Calculate the period of a simple pendulum.
  required:
    length: [number, Length in metres.]
  optional:
    gravity: [number, Gravitational acceleration in m/s^2., {default: 9.81}]
  ask:
    - What is the period of a 2.4 m pendulum?
    - If an astronaut hung a bob on 75 cm of string on the Moon (g = 1.62), how long would a swing take?
    - how long does one swing of my grandfather clock's pendulum take
  several:
    - Find the periods for strings of 25 cm, 50 cm and one metre.
    - For a museum display we want to compare the same 11 m pendulum on Earth and on Mars, where g is 3.71. Give both periods.
- name: optics.thin_lens
  description: Find where a thin lens forms an image.
  required:
    focal_length: [number, Focal length in centimetres; negative for a diverging lens.]
    object_distance: [number, Distance of the object in centimetres.]
  optional:
    object_height: [number, Height of the object in centimetres.]
  ask:
    - An object is 30 cm from a converging lens of focal length 12 cm. Where is the image?
    - A 4 cm candle stands 18 cm before a diverging lens whose focal length is 9 cm. Describe the image.
    - 50mm lens, subject 2 m away, image distance?
  several:
    - With f = 10 cm, locate the image for objects at 5, 15 and 40 cm.
    - In the lab we put a 2 cm arrow 25 cm from a lens of focal length 8 cm, then swapped the lens for one of -15 cm. What should we have seen each time?
- name: doppler_shift
  description: Frequency heard from a moving sound source.
  required:
    frequency: [number, Emitted frequency in hertz.]
    source_speed: [number, Speed of the source in m/s.]
  optional:
    approaching: [boolean, Whether the source moves toward the listener., {default: true}]
    sound_speed: [number, Speed of sound in m/s., {default: 343}]
  ask:
    - A 700 Hz siren approaches at 28 m/s. What frequency do I hear?
    - A train pulling away at 72 km/h sounds a 440 Hz horn. What pitch reaches the platform?
    - underwater pinger 12 kHz coming at us at 6 m/s, c=1480
  several:
    - A racing car at 65 m/s emits 520 Hz. What does a spectator hear before and after it passes?
    - Calculate the heard frequency of a 1 kHz tone approaching at 10, 50 and 150 m/s.
- name: circuits_rc_cutoff
  description: Cutoff frequency of a resistor-capacitor filter.
  required:
    resistance: [number, Resistance in ohms.]
    capacitance: [number, Capacitance in farads.]
  ask:
    - Find the cutoff frequency for 2200 ohms and 0.000001 farads.
    - 4.7k and 100nF low pass, wheres the corner
    - 저항 10kΩ, 커패시터 22µF인 RC 필터의 차단 주파수를 구해 주세요.
  several:
    - I have a 47 nF capacitor and resistors of 1k, 33k and 1M. What cutoff does each pairing give?
    - The input stage uses 680 Ω with 10 µF, and the output stage 15 kΩ with 330 pF. Calculate both corner frequencies.
- name: thermal_expansion
  description: Change in length of a bar with temperature.
  required:
    material: [string, The material of the bar.]
    length_m: [number, Original length in metres.]
    delta_t: [number, Temperature change in kelvin; negative for cooling.]
  ask:
    - How much does a 25 m steel rail grow when warmed by 40 K?
    - A copper pipe 6 metres long cools from 80 °C to 15 °C. How much shorter does it get?
    - pvc gutter 4200mm, +35 degrees C, expansion?
  several:
    - Compare 2 m rods of aluminium, brass and glass heated by 100 K.
    - A concrete deck 180 m long was poured at 10 °C. Work out the change in length at 38 °C in summer and at -20 °C in winter.
- name: astro_transfer_orbit
  description: Delta-v for a transfer between two circular orbits.
  required:
    start_altitude: [integer, Starting altitude in kilometres.]
    end_altitude: [integer, Final altitude in kilometres.]
  optional:
    body: [string, The body being orbited., {default: Earth}]
  ask:
    - What delta-v takes a satellite from 300 km to 35,786 km?
    - Our probe circles Mars at 6000 km and needs to drop to 400 km. What will it cost?
    - How much delta-v to get up to a 1,200 km orbit?
  several:
    - From a 200 km parking orbit, price the transfers to 550, 8,000 and 20,200 km.
    - Compare going from 100 km to 2000 km around the Moon with the same climb around Mercury.
- name: buoyant_force
  description: Upthrust on a submerged object.
  required:
    volume: [number, Displaced volume in cubic metres.]
  optional:
    fluid_density: [number, Density of the fluid in kg/m^3., {default: 1000}]
  ask:
    - Calculate the buoyant force on a 0.35 cubic metre block under fresh water.
    - A diver fills a 50 litre lift bag in seawater of density 1025. How much upthrust is there?
    - balloon 2800 m3, air 1.2 kg/m3, lift force
  several:
    - Find the upthrust on 0.02 m³ in oil (870 kg/m³), in water and in mercury (13,546 kg/m³).
    - The raft in the lake has two sizes of barrel, 120 L and 220 L. What force does each give when fully submerged?
- name: beam.deflection
  description: Maximum deflection of a beam under a point load.
  required:
    span: [number, Span in metres.]
    load: [number, Load in kilonewtons.]
    section: [string, 'Section designation, e.g. ''IPE 200''.']
  optional:
    support: [string, How the beam is held., {enum: [simply_supported, cantilever, fixed], default: simply_supported}]
  ask:
    - Find the deflection of a simply supported 6 m IPE 240 carrying 18 kN.
    - A hoist hangs 2500 N off the tip of an HEA 100 that sticks 1.5 m out of the wall. How far does it sag?
    - ipe300 built in both ends, 8m, 40kN
  several:
    - For a 5 m span and 12 kN, compare IPE 160, IPE 180 and IPE 220.
    - Check an HEB 140 of 3 m under 9 kN as a cantilever and with both ends fixed.
- name: chem.dilution_volume
  description: Volume of stock solution needed for a dilution.
  required:
    stock_molarity: [number, Stock concentration in mol/L.]
    target_molarity: [number, Wanted concentration in mol/L.]
    final_volume_ml: [number, Final volume in millilitres.]
  ask:
    - How much 6 M acid makes 250 mL of a 0.5 M solution?
    - need 2 L of 50 mM tris from the 1M stock
    - Quanto de uma solução estoque 2 mol/L preciso para preparar 500 mL a 0,15 mol/L?
  several:
    - From a 0.1 M stock I am making 100 mL standards at 0.01, 0.02, 0.05 and 0.08 M. How much stock goes in each?
    - Tomorrow's practical needs 1.5 litres of 0.2 M NaOH from the 5 M bottle and 300 mL of 1 M HCl from the 12 M bottle. What volumes do I measure out?
- name: buffer_ph
  description: Calculate the pH of a buffer solution.
  required:
    pka: [number, The acid's pKa.]
    acid: [number, Concentration of the acid in mol/L.]
    base: [number, Concentration of the conjugate base in mol/L.]
  ask:
    - What is the pH of 0.10 M acetic acid with 0.25 M acetate? The pKa is 4.76.
    - phosphate buffer pKa 7.2, 40 mM of both forms, ph?
    - A student mixes ammonia to 0.3 M and ammonium chloride to 0.18 M. Taking 9.25 for the pKa of ammonium, predict the meter reading.
  several:
    - Hold the acid at 0.2 M (pKa 3.86) and find the pH with base at 0.05, 0.2 and 0.6 M.
    - Buffer one has pKa 6.1, acid 0.0012 M and base 0.024 M. Buffer two has pKa 8.1, acid 0.03 M and base 0.02 M. Give each pH.
- name: balance_reaction
  description: Balance a chemical equation.
  required:
    reactants: [array, Formulas of the reactants., {items: {type: string}}]
    products: [array, Formulas of the products., {items: {type: string}}]
  ask:
    - Balance C3H8 + O2 -> CO2 + H2O.
    - Aluminium reacts with chlorine gas to give aluminium chloride. What's the balanced equation?
    - cant get this one to work KMnO4 + HCl = KCl + MnCl2 + H2O + Cl2
  several:
    - "Balance these: (a) Fe + O2 → Fe2O3, (b) KClO3 → KCl + O2, (c) Na + H2O → NaOH + H2."
    - I want balanced equations for making ammonia from its elements and for hydrogen peroxide breaking down into water and oxygen.
- name: isotope.remaining
  description: Amount of a radioactive isotope left after some time.
  required:
    isotope: [string, 'The isotope, written like ''Cs-137''.']
    initial_grams: [number, Starting mass in grams.]
    elapsed: [number, Time elapsed.]
  optional:
    time_unit: [string, Unit of the elapsed time., {enum: [hours, days, years], default: years}]
  ask:
    - How much of 40 g of Sr-90 is left after 75 years?
    - We received 500 mg of iodine-131 three weeks ago. What remains?
    - How much of my cobalt-60 source is left after a decade?
  several:
    - Track 2 g of Na-24 after 6, 24 and 48 hours.
    - A drum holds 10 g of Am-241 and 3 g of Pu-238. How much of each will be there in two centuries?
- name: electron_configuration
  description: Give the electron configuration of an atom or ion.
  required:
    element: [string, The chemical symbol.]
  optional:
    charge: [integer, The ionic charge., {default: 0}]
    shorthand: [boolean, Use noble gas shorthand., {default: false}]
  ask:
    - What is the electron configuration of selenium?
    - Co3+ config, noble gas notation
    - Write out in full how the electrons are arranged in the sulfide ion, S²⁻.
  several:
    - Show the configurations of neutral manganese, Mn2+ and Mn4+.
    - My teacher says chromium and silver are exceptions. Can I see both in shorthand?
- name: genetics.punnett_square
  description: Predict offspring genotypes from a cross.
  required:
    parent_a: [string, 'First parent''s genotype, e.g. ''AaBb''.']
    parent_b: [string, Second parent's genotype.]
  optional:
    dominance: [string, The inheritance pattern., {enum: [complete, incomplete, codominant], default: complete}]
  ask:
    - Cross RrYy with rryy.
    - Two pink snapdragons, both Rr, are crossed, and colour is incompletely dominant. What offspring do we expect?
    - punnet sqaure TTgg x TtGg
  several:
    - "I have a Bb buck rabbit and three does: BB, Bb and bb. Predict each litter."
    - Work out Ww × Ww under complete dominance and under codominance.
- name: primer_melting_point
  description: Estimate the melting temperature of a DNA primer.
  required:
    sequence: [string, 'The bases, 5'' to 3'', in capitals.']
  optional:
    salt_mm: [number, Sodium concentration in mM., {default: 50}]
  ask:
    - Estimate the melting temperature of ATGCGTACCTGAGGCTAA.
    - tm for 5'-ggatccttagcagtcaacgt-3' at 100mM Na
    - ">oligo_14\nCCGTTAGCAATGGCTTCAGA\nwhat temp does this melt at"
  several:
    - My forward primer is GACTGGTCCAATTGACAAGC and the reverse is TTCGCAGGTATCCGTAGT. Get the Tm of both.
    - How does AGCTTGCATGCCTGCAGG melt at 20, 75 and 150 mM salt?
- name: ecology.mark_recapture
  description: Estimate an animal population from a recapture study.
  required:
    marked: [integer, Animals marked in the first sample.]
    caught: [integer, Size of the second sample.]
    recaptured: [integer, Marked animals in the second sample.]
  ask:
    - We tagged 120 trout, later caught 90, and 15 had tags. Estimate the population.
    - The class painted dots on forty snails. A week later they found 8 dotted snails and 47 plain ones. How many live in the garden?
    - Kami menandai 60 kupu-kupu, lalu menangkap 75 ekor dan 12 di antaranya bertanda. Berapa perkiraan populasinya?
  several:
    - "North pond: 55 newts marked, 48 caught, 11 recaptured. South pond: 30 marked, 62 caught, 5 recaptured. Estimate both."
    - After ringing 200 finches we netted 80 on each of three days and found 9, 14 and 11 rings. Give one estimate per day.
- name: taxon_lineage
  description: Look up the classification of an organism.
  required:
    organism: [string, Common or scientific name.]
  optional:
    up_to: [string, The highest rank to include., {enum: [family, order, class, phylum, kingdom], default: kingdom}]
  ask:
    - How is the axolotl classified?
    - what family is Monstera deliciosa in, no need to go higher
    - We saw a pangolin in a documentary and argued about what it's related to. Show its lineage up to class.
  several:
    - Give the lineages of the hyrax, the manatee and the aardvark.
    - Classify Amanita muscaria up to phylum and the coconut crab up to order.
- name: culture_doubling_time
  description: Doubling time of a cell culture.
  required:
    start_count: [integer, Cells at the start.]
    end_count: [integer, Cells at the end.]
    hours: [number, Hours between the counts.]
  ask:
    - A culture grows from 5,000 to 160,000 cells in 10 hours. Find the doubling time.
    - seeded 2e5, harvested 1.4 million three days later. doubling time?
    - In 90 minutes the count rose from 800 to 6100. How fast are they doubling?
  several:
    - Both flasks started at 50,000 cells. After 48 hours the control had 410,000 and the treated one 130,000. Get the doubling times.
    - Strain A went 1000 to 9000 in 4 h, strain B 1200 to 30000 in 6 h, and strain C 900 to 2000 in 2.5 h. Calculate each.
- name: finance.bond_duration
  description: Calculate the duration of a fixed-rate bond.
  required:
    coupon_rate: [number, Annual coupon as a decimal.]
    yield_rate: [number, Annual yield as a decimal.]
    years: [integer, Years to maturity.]
  optional:
    payments_per_year: [integer, Coupons per year., {default: 2}]
  ask:
    - Find the duration of a 10-year bond with a 4.5% coupon yielding 5.2%.
    - 7y zero coupon, yld 380bp, duration
    - My aunt holds a bond paying 6 percent in quarterly instalments. It matures in fifteen years and yields 4.75 percent. What is its duration?
  several:
    - For a 3% coupon and 4% yield, compare durations at 2, 5 and 30 years.
    - The fund owns an 8-year 5% annual-pay bond yielding 5.5% and a 12-year 2.25% semiannual bond yielding 3.9%. Give the duration of each.
- name: break_even_units
  description: Units that must be sold to cover costs.
  required:
    fixed_costs: [number, Total fixed costs.]
    unit_price: [number, Selling price per unit.]
    unit_cost: [number, Variable cost per unit.]
  ask:
    - Fixed costs are $48,000, the price is $25 and each unit costs $13. Find the break-even volume.
    - stall rent is 600, i sell lemonade at 3.50 and each cup costs me 80 cents. how many till im not losing money
    - Our candles sell for £18 and cost £7 to make. How many must we sell to break even?
  several:
    - With 90k of overhead and a unit cost of 42, what is break-even at prices of 59, 69 and 79?
    - We can print the book offset, with 5,500 in setup and 2.10 a copy, or digitally, with 400 in setup and 6.80 a copy. It sells for 16. Find the break-even for both.
- name: accounting.depreciate
  description: Build an asset's depreciation schedule.
  required:
    cost: [number, Purchase cost.]
    life_years: [integer, Useful life in years.]
  optional:
    salvage: [number, Value at the end of its life., {default: 0}]
    method: [string, The depreciation method., {enum: [straight_line, double_declining, sum_of_years], default: straight_line}]
  ask:
    - Depreciate a $36,000 van over 6 years with a $6,000 salvage value.
    - cnc mill 125k, ten yrs, double declining
    - The laptops cost 14,400 and will be worthless in 36 months. Use sum of the years' digits.
  several:
    - Show all three methods for a 20,000 oven with a 5-year life and 2,000 salvage.
    - This year we bought a forklift (28,500, 8 years, worth 3,000 at the end) and shelving (7,200, 12 years). I need straight-line schedules.
- name: payback_period
  description: Time for a project's cash flows to repay its cost.
  required:
    outlay: [number, The initial cost.]
    cash_flows: [array, Yearly cash inflows., {items: {type: number}}]
  optional:
    discount_rate: [number, Discount rate as a decimal., {default: 0}]
  ask:
    - A project costs 50,000 and returns 12,000, 18,000, 20,000 and 25,000. When does it pay back?
    - Insulation costs €4,000 and saves €900 a year for six years. What's the discounted payback at 3.5%?
    - 项目初始投资80万元，之后四年分别回收20万、25万、30万和35万，折现率6%，回收期是多久？
  several:
    - For an outlay of 9000 and flows of [3000, 4000, 5000], give the payback undiscounted and at 12%.
    - The board is choosing between a kiosk, which costs 15k and brings in 6k, 7k and 8k, and a food truck, which costs 42k and brings in 10k, 20k and 26k. How soon does each repay itself?
- name: econ_price_elasticity
  description: Price elasticity of demand between two observations.
  required:
    old_price: [number, The earlier price.]
    new_price: [number, The later price.]
    old_quantity: [integer, Units sold at the earlier price.]
    new_quantity: [integer, Units sold at the later price.]
  ask:
    - When the price rose from $4 to $5, sales fell from 900 to 720. Find the elasticity.
    - We halved the 30 euro ticket and attendance tripled from 200. How elastic is demand?
    - p 9.99->12.99, subs 48k->44k, elasticity?
  several:
    - Bus fares went from 2.00 to 2.40. Peak trips fell from 31,000 to 30,100 and off-peak from 18,000 to 14,900. Calculate each elasticity.
    - From a baseline of 500 units at 20, one trial sold 610 at 18 and another 380 at 23. Give the elasticity for both trials.
- name: historic_money_value
  description: Adjust a sum of money for inflation.
  required:
    amount: [number, The original sum.]
    from_year: [integer, The year of the original sum.]
    to_year: [integer, The year to express it in.]
  optional:
    currency: [string, Three-letter currency code., {default: USD}]
  ask:
    - What is $250 from 1955 worth in 2020 dollars?
    - Grandad paid three thousand pounds for his house in 1968. What's that in 2023 money?
    - 75 canadian cents in 1982 -> 2015
  several:
    - Express $10,000 from 1930, 1960 and 1990 in 2024 terms.
    - Bring 5,000 yen from 1975 and 80 Swiss francs from 1988 forward to 2022.
- name: law.limitation_period
  description: Look up the time limit for bringing a civil claim.
  required:
    claim_type: [string, The kind of claim., {enum: [contract, personal_injury, defamation, property_damage, fraud]}]
    jurisdiction: [string, The state or country.]
  optional:
    minor: [boolean, Whether the claimant was under age., {default: false}]
  ask:
    - How long do I have to sue for breach of contract in Oregon?
    - My son was 12 when he broke his leg on a faulty ride in Ontario. Is there a deadline for claiming?
    - someone wrote lies about me in a newsletter, how long do i have to sue
  several:
    - Compare the time limits for fraud claims in Nevada, Utah and Arizona.
    - A driver in Scotland hit me, hurting my back and wrecking my bicycle. What are the limits for the injury and for the damage?
- name: statute_text
  description: Retrieve a section of a statute.
  required:
    act: [string, The name of the act.]
    section: [string, The section number.]
  optional:
    as_of: [string, 'Show the text in force on this date, YYYY-MM-DD.', {format: date}]
  ask:
    - Show me section 20 of the Equality Act 2010.
    - What did s. 11 of the Landlord and Tenant Act 1985 say on the first of June 2004?
    - clayton act sec 7 full txt
  several:
    - Pull up sections 9, 10 and 23 of the Consumer Rights Act 2015.
    - I want to compare section 1 of the Computer Misuse Act 1990 as it stood on 1 January 2000 and on 1 January 2020.
- name: patent_expiry
  description: Estimate when a patent expires.
  required:
    filing_date: [string, 'Filing date, YYYY-MM-DD.', {format: date}]
  optional:
    kind: [string, The kind of patent., {enum: [utility, design, plant], default: utility}]
    extension_days: [integer, Days of term adjustment., {default: 0}]
  ask:
    - When does a utility patent filed on March 9, 2011 expire?
    - filed 2016/10/27, got 412 days of PTA, expiry?
    - We applied for a plant patent on our rose on Valentine's Day 2019. How long are we covered?
  several:
    - Give the expiry dates for patents filed 4 May 2008, 17 August 2012 and 30 November 2017.
    - A rival has a design patent filed January 15, 2018 and a utility patent filed the same day with 90 extra days. When does each lapse?
- name: history.ruler_in_year
  description: Find who ruled a state in a given year.
  required:
    state: [string, 'The kingdom, empire or country.']
    year: [integer, The year; negative for BCE.]
  ask:
    - Who ruled the Mali Empire in 1324?
    - who was in charge of Macedon in 340 BC
    - ¿Quién reinaba en Castilla en 1260?
  several:
    - Who was on the throne in Sweden, Poland and Denmark in 1630?
    - My novel jumps between 537, 867 and 1204. Who ruled the Byzantine Empire in each year?
- name: archive_census_search
  description: Search historical census returns for a family.
  required:
    surname: [string, The family name.]
    census_year: [integer, The year of the census.]
  optional:
    county: [string, The county to search.]
    occupation: [string, The recorded occupation.]
  ask:
    - Find the Pengellys in Cornwall in the 1881 census.
    - Family legend says we had a blacksmith named Thackray. Is he in the 1851 returns?
    - o'driscoll 1911 cork
  several:
    - Trace the Haworth family of Lancashire through the 1861, 1871 and 1891 censuses.
    - The name was spelt both Macrae and McRae. Search 1901 under each for a shepherd.
- name: calendar_systems.convert
  description: Convert a Gregorian date to another calendar.
  required:
    date: [string, 'The Gregorian date, YYYY-MM-DD.', {format: date}]
    calendar: [string, The target calendar., {enum: [julian, hebrew, islamic, persian, ethiopian]}]
  ask:
    - What is 7 November 1917 in the Julian calendar?
    - I was born on the 23rd of April 1994. What's my Hebrew birthday?
    - 2025-03-21 to persian
  several:
    - Give New Year's Day 2030 in the Islamic and Ethiopian calendars.
    - The letters are dated 2 February 1750, 19 July 1751 and 5 October 1751, new style. What are those in Julian?
- name: artifact_lookup
  description: Find museum objects from a culture.
  required:
    culture: [string, The culture or period.]
  optional:
    material: [string, What the object is made of.]
    on_display: [boolean, Only objects now on display., {default: false}]
    limit: [integer, Most results to return., {default: 10}]
  ask:
    - Find Etruscan objects made of bronze.
    - "Taking the kids on Saturday: which Viking things can we actually see in the galleries? Five is plenty."
    - olmec jade, top 3
  several:
    - List Minoan objects in gold, and separately in clay.
    - For a lecture I need four ivory pieces each from the Phoenician, Byzantine and Edo collections.
- name: cricket_required_rate
  description: Run rate needed to win a chase.
  required:
    runs_needed: [integer, Runs still needed.]
    balls_left: [integer, Balls remaining.]
  ask:
    - What is the required rate with 87 needed off 54 balls?
    - 12 overs to go and we need 103, whats the asking rate
    - The target is 241, they are on 190, and there are five overs left. What rate do they need?
  several:
    - Find the required rate for 60 off 30, 45 off 18 and 22 off 7.
    - We need 70 from 48 balls. What's the rate now, and what will it be if the next over is a maiden?
- name: race_time_predictor
  description: Predict a running time from an earlier result.
  required:
    known_km: [number, 'Distance already run, in kilometres.']
    known_time: [string, 'The time for it, as HH:MM:SS.']
    target_km: [number, 'Distance to predict, in kilometres.']
  ask:
    - I ran 10 km in 48:30. What could I do over 21.1 km?
    - did 5k in 26 mins flat, 15k prediction?
    - What marathon time can I expect, going by my last 10k?
  several:
    - From a 5 km best of 19:45, predict 3 km, 10 km and 42.195 km.
    - Ines ran 12 km in an hour and four minutes, and Tom ran 8 km in 39:10. How long will each take in the 25 km trail race?
- name: chess.rating_change
  description: Change in Elo rating after one game.
  required:
    rating: [integer, The player's rating.]
    opponent_rating: [integer, The opponent's rating.]
    result: [string, The player's result., {enum: [win, draw, loss]}]
  optional:
    k_factor: [integer, The development coefficient., {default: 20}]
  ask:
    - I'm rated 1640 and beat an 1815. How many points do I gain?
    - got stalemated by a 1200 ugh. im 1475, k=40
    - Meu rating é 2010 e perdi para um jogador de 1890. Quantos pontos eu perco?
  several:
    - At 1900 against a 2050, what happens if I win, draw or lose?
    - I entered the weekend at 1555, beat a 1430 and lost to a 1702. Work out each game from my starting rating.
- name: league_table
  description: Get the standings of a sports league.
  required:
    league: [string, The league's name.]
    season: [string, 'The season, such as ''2019'' or ''2019-20''.']
  optional:
    split: [string, Which matches to count., {enum: [all, home, away], default: all}]
  ask:
    - Show the Eredivisie table for 2018-19.
    - who was best on the road in the WNBA in 2021
    - My brother insists his team finished fourth in the 2016 Allsvenskan. Can you get the standings?
  several:
    - Get the home table and the away table for Serie B in 2022-23.
    - I'd like the J1 League standings for 2017, 2018 and 2019.
- name: bike_gear_ratio
  description: Distance a bicycle travels per pedal turn.
  required:
    chainring: [integer, Teeth on the chainring.]
    sprocket: [integer, Teeth on the rear sprocket.]
  optional:
    wheel_mm: [integer, Wheel diameter in millimetres., {default: 680}]
  ask:
    - How far does a 50-tooth chainring with a 17-tooth sprocket take me per turn?
    - 54x13 on a folder w/ 420mm wheels
    - My fixie has 16 teeth at the back and 46 at the front. What's the rollout?
  several:
    - With a 34 chainring, compare sprockets of 28, 32 and 36.
    - Is 52/11 on 680 mm wheels a bigger gear than 44/10 on 740 mm wheels?
- name: music.transpose_chords
  description: Transpose a chord progression.
  required:
    chords: [array, The chord symbols in order., {items: {type: string}}]
    semitones: [integer, Semitones to shift; negative is down.]
  optional:
    prefer_flats: [boolean, Spell accidentals as flats., {default: false}]
  ask:
    - Transpose G, Em, C, D up three semitones.
    - singer cant reach it, take Bm7 E7 Amaj7 down a whole step and use flats
    - Move F, Dm, Gm, C7 up a perfect fifth.
  several:
    - Show Am, F, C, G one, two and four semitones higher.
    - The verse is D A Bm G and should drop a semitone. The last chorus is G A D and should rise by two.
- name: delay_time_ms
  description: Length of a note in milliseconds at a tempo.
  required:
    bpm: [number, Tempo in beats per minute.]
    note: [string, The note value., {enum: [half, quarter, eighth, sixteenth]}]
  optional:
    dotted: [boolean, Whether the note is dotted., {default: false}]
  ask:
    - How long is a quarter note at 96 BPM?
    - dotted 8th delay @ 128
    - What should I set my pedal to for a sixteenth-note echo?
  several:
    - At 140 BPM give me the half, the eighth and the dotted quarter.
    - Our set has songs at 84, 110 and 172.5 bpm. I need the eighth-note time for each.
- name: composer_catalogue
  description: List a composer's works.
  required:
    composer: [string, The composer's full name.]
  optional:
    instrument: [string, A featured instrument.]
    key: [string, 'The key, e.g. ''E flat major''.']
  ask:
    - List the works of Louise Farrenc.
    - Did Gabriel Fauré write anything for cello in G minor?
    - carl nielsen clarinet stuff
  several:
    - Find the piano works of Clara Schumann and of Fanny Mendelssohn.
    - For a themed recital, what did Joseph Haydn write in F minor, and what in B major?
- name: dice_success_chance
  description: Chance that a dice roll meets a target.
  required:
    dice: [string, 'The roll in dice notation, e.g. ''2d6+1''.']
    target: [integer, The total to meet or beat.]
  optional:
    mode: [string, Whether to roll twice and keep one., {enum: [normal, advantage, disadvantage], default: normal}]
  ask:
    - What is the chance of at least 14 on 3d6?
    - d20 plus 5 w/ advantage vs DC 18
    - The troll has 19 hit points left and my spell does four eight-sided dice. How likely am I to finish it?
  several:
    - Which reaches 9 more often, 2d6 or 1d12?
    - My rogue rolls 1d20+7 against 15. Give the odds normally, with advantage and with disadvantage.
- name: poker_equity
  description: Winning chance of a hold'em hand.
  required:
    hand: [array, 'Two cards, such as ''Ah'' and ''Td''.', {items: {type: string}}]
  optional:
    board: [array, Community cards already dealt., {items: {type: string}}]
    opponents: [integer, Number of opponents., {default: 1}]
  ask:
    - What is the equity of the ace and king of spades against three opponents?
    - 9h8h on 7h 6c 2h heads up
    - I hold both red queens, the flop came Ks 4d 4c and two others are still in. How am I doing?
  several:
    - Compare Jc Jd and As Qs before the flop against five players.
    - How does 5c 5s fare against one, four and eight opponents?
- name: word_game.anagrams
  description: Find words that can be made from some letters.
  required:
    letters: [string, The available letters.]
  optional:
    min_length: [integer, Shortest word to list., {default: 3}]
    language: [string, Two-letter dictionary code., {default: en}]
  ask:
    - What words can I make from the letters TRAINED?
    - rack is q u e s l a r, only 6+ letter words
    - Quels mots français d'au moins cinq lettres peut-on former avec CARTONS ?
  several:
    - Unscramble NELPAT, DRAGNE and ROFSTE, using all six letters each time.
    - Find words in AMORES with the English dictionary and with the Spanish one.
- name: crafting_materials
  description: List the raw materials to craft an item in a game.
  required:
    game: [string, The game's title.]
    item: [string, The item to craft.]
  optional:
    quantity: [integer, How many to make., {default: 1}]
  ask:
    - What do I need to craft a keg in Stardew Valley?
    - factorio 200 electric furnaces raw mats
    - What do I have to gather for three iron shields?
  several:
    - In Valheim I want 2 portals and a longship. List the materials for each.
    - Compare what a bed takes in Terraria and in Raft.
- name: baking.dough_formula
  description: Work out ingredient weights for a bread dough.
  required:
    flour_grams: [integer, Weight of the flour.]
    hydration: [number, 'Water as a percentage of flour, e.g. 70.']
  optional:
    leaven: [string, The raising agent., {enum: [instant_yeast, fresh_yeast, sourdough], default: instant_yeast}]
  ask:
    - Give me a formula for 500 g of flour at 68% hydration.
    - 1.2kg flour, 80 percent, using my starter
    - Tengo 750 g de harina y levadura fresca. ¿Qué cantidades necesito para un 65 % de hidratación?
  several:
    - I'm testing 60, 70 and 85% hydration with 400 g of flour each. What are the weights?
    - For market day we mix bagels from 5 kg of flour at 57% with fresh yeast, and country loaves from 8 kg at 76% with sourdough. Work out both.
- name: roasting_time
  description: Estimate the oven time for a joint of meat.
  required:
    meat: [string, The meat or cut.]
    weight_kg: [number, Weight in kilograms.]
  optional:
    doneness: [string, How well cooked., {enum: [rare, medium, well_done], default: medium}]
  ask:
    - How long should I roast a 2.2 kg leg of lamb?
    - beef topside 900g, we like it rare
    - My in-laws won't touch anything pink. How long for a kilo and a half of pork loin?
  several:
    - Give the times for a 3 kg rib of beef rare and medium.
    - At Christmas we're doing a 6 kg turkey, a 2 kg duck and a 1.4 kg ham, all well done. How long does each need?
- name: ingredient_substitute
  description: Suggest a replacement for an ingredient.
  required:
    ingredient: [string, The ingredient to replace.]
  optional:
    dish: [string, What is being made.]
    avoid: [array, Allergens to avoid., {items: {type: string, enum: [dairy, egg, gluten, nuts, soy]}}]
  ask:
    - What can I use instead of tamarind paste?
    - out of buttermilk for scones, and it cant have dairy or soy
    - I'm making pesto for a friend with a nut allergy. What replaces the pine nuts?
  several:
    - I have no mirin and no dashi for my noodle soup. Find a substitute for each.
    - What stands in for mascarpone in tiramisu, and what in risotto?
- name: brewing_alcohol_content
  description: Alcohol by volume from gravity readings.
  required:
    original_gravity: [number, 'Gravity before fermentation, e.g. 1.050.']
    final_gravity: [number, Gravity after fermentation.]
  ask:
    - What is the ABV of a beer that went from 1.056 to 1.012?
    - mead finished at 0.998, OG was 1.110. how strong
    - My cider reads 1.004 now. What's the alcohol content?
  several:
    - I split a 1.064 wort between three yeasts, which ended at 1.008, 1.013 and 1.019. Give each ABV.
    - stout 1.072/1.020 and mild 1.036/1.009, abv for both
- name: travel.entry_rules
  description: Check the visa rules for a trip.
  required:
    passport: [string, The country that issued the passport.]
    destination: [string, The country to be visited.]
  optional:
    days: [integer, Length of the stay., {default: 14}]
    purpose: [string, The reason for travel., {enum: [tourism, business, study, transit], default: tourism}]
  ask:
    - Does a Kenyan citizen need a visa for a holiday in Malaysia?
    - I'm Chilean and have a six-week course in Ireland. What paperwork is needed?
    - Tôi có hộ chiếu Việt Nam, đi công tác Hàn Quốc 5 ngày thì có cần visa không?
  several:
    - With a Philippine passport, check Georgia, Armenia and Turkey for ten days each.
    - My wife is Brazilian and I'm South African. We plan 21 days in Japan. What are the rules for each of us?
- name: plug_type
  description: Find the sockets and mains voltage used in a country.
  required:
    country: [string, The country's name.]
  ask:
    - Which plugs are used in Botswana?
    - flying to zurich tmrw, what adapter
    - Will the sockets in Argentina take my hair dryer, and what voltage are they?
  several:
    - Look up the sockets in Laos, Cambodia and Thailand.
    - The band tours Denmark, then Italy, Malta and Israel. What power should the crew expect in each?
- name: jet_lag_plan
  description: Make a sleep schedule for a change of time zone.
  required:
    origin_zone: [string, IANA time zone at home.]
    destination_zone: [string, IANA time zone at the destination.]
  optional:
    prep_days: [integer, Days to adjust before leaving., {default: 3}]
  ask:
    - Make a jet lag plan from Europe/Madrid to Asia/Seoul.
    - I go from Chicago to Sydney and have a week to get ready. How should I shift my sleep?
    - london > LA, only 1 day to prep
  several:
    - Plan for both legs of a return trip between Toronto and Dubai.
    - Three speakers are coming to Berlin, from Tokyo, Denver and Auckland. Give each a five-day plan.
- name: property.rental_yield
  description: Calculate the yearly yield of a rental property.
  required:
    price: [number, Purchase price.]
    monthly_rent: [number, Rent per month.]
  optional:
    annual_costs: [number, Running costs per year., {default: 0}]
  ask:
    - What is the yield on a 240,000 flat let at 1,150 a month?
    - duplex 410k, rents 3200/mo, costs me about 500 a month to run
    - The agent says the shop brings in 30,000 a year and is on sale for half a million. What yield is that?
  several:
    - For a 185,000 house with 2,400 of yearly costs, try rents of 850, 950 and 1,100.
    - I'm torn between a studio at 129,000 renting for 720 and a terrace at 265,000 renting for 1,390, the latter with 1,800 a year of upkeep. Compare the yields.
- name: paint_needed
  description: Litres of paint needed for a surface.
  required:
    area: [number, Area in square metres.]
  optional:
    coats: [integer, Number of coats., {default: 2}]
    surface: [string, The kind of surface., {enum: [plaster, wood, brick, metal], default: plaster}]
  ask:
    - How much paint covers 46 square metres of plaster?
    - wooden fence 20m by 1.8m, one coat
    - how many litres to do my brick garage in three coats
  several:
    - The bedroom has 38 m² of wall, the hall 22 and the kitchen 27. Each gets a different colour, so how much for each?
    - Work out paint for a 9 m² metal door with three coats and a 54 m² brick wall with two.
- name: zoning.lookup
  description: Find the zoning rules for a parcel of land.
  required:
    parcel_id: [string, The parcel number.]
    municipality: [string, The town or city.]
  optional:
    include_overlays: [boolean, Include flood and heritage overlays., {default: false}]
  ask:
    - How is parcel 14-220-031 in Duluth zoned?
    - We're about to bid on lot R88412 in Eugene and worry about flooding. Show the zoning with overlays.
    - zoning 0907-33-118 tulsa
  several:
    - Check parcels 501-12, 501-13 and 501-17 in Missoula.
    - Get the zoning, overlays included, for A-7741 in Savannah and 33.08.2 in Macon.
- name: shoe_size_convert
  description: Convert a shoe size between systems.
  required:
    size: [number, The known size.]
    from_system: [string, The system it is in., {enum: [US, UK, EU, JP]}]
    to_system: [string, The system wanted., {enum: [US, UK, EU, JP]}]
  optional:
    fit: [string, The size range., {enum: [men, women, kids], default: men}]
  ask:
    - What is a men's UK 9.5 in EU sizes?
    - my toddler wears european 24, whats that in america
    - 日本サイズ23.5のレディース靴は、イギリスのサイズでいくつですか？
  several:
    - Convert a women's US 8 to UK, EU and Japanese sizes.
    - The groomsmen wear EU 42, 44 and 47, but the shop lists US sizes. What do I order?
- name: stacked_discount
  description: Final price after several discounts in a row.
  required:
    price: [number, The list price.]
    discounts: [array, 'Each discount as a decimal, in order.', {items: {type: number}}]
  optional:
    tax_rate: [number, Sales tax as a decimal., {default: 0}]
  ask:
    - A $180 coat is 30% off, with another 15% off at the till. What do I pay?
    - half price then 10% student discount on 64.99, tax is 8.25%
    - The sofa lists at 1,299 and has a quarter off. What's the price?
  several:
    - On 400, is 20% then 20% better than 35% then 5%?
    - Everything is 40% off plus 6% tax. Price the 89 boots, the 35 scarf and the 120 jacket separately.
- name: meteo_dew_point
  description: Calculate the dew point.
  required:
    temperature: [number, Air temperature.]
    humidity: [integer, Relative humidity in percent.]
  optional:
    scale: [string, The temperature scale., {enum: [celsius, fahrenheit], default: celsius}]
  ask:
    - Find the dew point at 27 °C and 64% humidity.
    - basement says 61F / 78% rh, will the pipes sweat? need dew point
    - 기온이 31도이고 습도가 85%일 때 이슬점은 몇 도인가요?
  several:
    - At 20 °C, what is the dew point for 30, 50 and 90 percent humidity?
    - The greenhouse is at 84 °F and 70%, and the cellar is at 11 °C and 88%. Give both dew points.
- name: rainfall_normals
  description: Average rainfall for a place in a month.
  required:
    place: [string, The town or region.]
    month: [integer, 'The month, from 1 to 12.']
  optional:
    unit: [string, Unit of the result., {enum: [mm, inches], default: mm}]
  ask:
    - How much rain does Bergen usually get in October?
    - We're thinking of a February wedding in Hilo. How wet is it, in inches?
    - avg rain kochi july
  several:
    - Compare Darwin's normal rainfall in January and in August.
    - "Which is driest in April: Porto, Split or Valletta?"
- name: tide_times
  description: Get the high and low tides at a harbour.
  required:
    harbour: [string, The harbour's name.]
    date: [string, 'The day, YYYY-MM-DD.', {format: date}]
  ask:
    - When are the tides at Whitby on 14 June 2025?
    - going clamming at wellfleet aug 3rd 2026, whens low tide
    - What time is high water at Saint-Malo on the day of our crossing?
  several:
    - Get the tides for Tenby on the 5th, 6th and 7th of September 2025.
    - We leave Falmouth on 2 May 2026 and reach Roscoff the next day. I need the tides at both ends.
- name: clinical.drip_rate
  description: Drops per minute for an infusion.
  required:
    volume_ml: [integer, Volume to infuse in millilitres.]
    minutes: [integer, Infusion time in minutes.]
  optional:
    drop_factor: [integer, Drops per millilitre of the set., {default: 20}]
  ask:
    - Calculate the drip rate for 500 mL over 240 minutes.
    - 1L saline over 8 hrs, 15 gtt set
    - "A nursing exam asks: 100 mL is to run in half an hour through a 60 drop/mL microdrip. What is the rate?"
  several:
    - Find the rate for 250 mL over one, two and three hours.
    - "Practice sheet: question one is 750 mL in 6 hours with a factor of 10, question two is 50 mL in 20 minutes with a factor of 60. Solve both."
- name: heart_rate_zones
  description: Work out training heart rate zones.
  required:
    age: [integer, Age in years.]
  optional:
    resting_rate: [integer, Resting pulse in beats per minute.]
    zones: [integer, How many zones to return., {default: 5}]
  ask:
    - What are the training zones for a 44-year-old with a resting pulse of 58?
    - just turned sixty, want a simple 3 zone split
    - resting hr 64, what are my zones
  several:
    - I'm 35 with a resting rate of 52, and my dad is 67 with 71. Give us both our zones.
    - Make zone charts for ages 20, 30, 40 and 50 for the gym wall.
- name: drug_interaction
  description: Check two medicines for interactions.
  required:
    first: [string, The first medicine.]
    second: [string, The second medicine.]
  optional:
    audience: [string, Who the answer is for., {enum: [patient, clinician], default: patient}]
  ask:
    - Is it safe to take ibuprofen with lisinopril?
    - Pharmacist here. Clarithromycin against simvastatin, professional detail please.
    - Apakah aman minum parasetamol bersama amlodipin?
  several:
    - Mum is on warfarin. Check it against aspirin, omeprazole and fluconazole.
    - check sertraline + tramadol and also levothyroxine + calcium carbonate
- name: vision_lens_to_contacts
  description: Convert a spectacle power to a contact lens power.
  required:
    sphere: [number, Spectacle sphere in dioptres.]
  optional:
    cylinder: [number, Spectacle cylinder in dioptres., {default: 0}]
    vertex_mm: [integer, Vertex distance in millimetres., {default: 12}]
  ask:
    - Convert a spectacle power of -6.50 to contacts.
    - sph +5.25 cyl -1.00 vertex 14
    - My glasses are minus eight with no astigmatism. What would that be in contact lenses?
  several:
    - OD -4.75 / -0.75, OS -5.50 / -1.25. Convert both eyes.
    - How does -10 convert at vertex distances of 10, 13 and 15 mm?
- name: geo.initial_bearing
  description: Compass bearing from one point to another.
  required:
    start: [array, Latitude and longitude of the start., {items: {type: number}}]
    end: [array, Latitude and longitude of the end., {items: {type: number}}]
  optional:
    magnetic: [boolean, Give a magnetic rather than true bearing., {default: false}]
  ask:
    - What is the bearing from (59.33, 18.07) to (60.17, 24.94)?
    - We're at 33.9 S, 18.4 E and heading for 15.9 S, 5.7 W. What magnetic course do we start on?
    - aim antenna from 47.61,-122.33 at 47.49,-121.95
  several:
    - From the hut at 46.55, 8.02, give bearings to the peaks at 46.58, 8.00 and 46.54, 8.13.
    - I need the bearing from [1.35, 103.82] to [-6.21, 106.85], and the one for the way back.
- name: map_scale_distance
  description: Ground distance for a length on a map.
  required:
    map_cm: [number, Length on the map in centimetres.]
    scale: [integer, 'The scale''s denominator, e.g. 25000.']
  optional:
    output_unit: [string, Unit of the result., {enum: [km, m, miles], default: km}]
  ask:
    - How far is 7.4 cm on a 1:50,000 map?
    - 38mm on a 1:1250 site plan, in metres
    - I laid a string along the trail and it came to 22 cm. The map is one to twenty-five thousand. How many miles is that?
  several:
    - Our three legs measure 4, 9.5 and 6.2 cm at 1:40,000. How long is each?
    - What does 10 cm represent at 1:10,000 and at one to a million?
- name: trail_finder
  description: Find hiking trails near a place.
  required:
    near: [string, A town or park.]
  optional:
    max_km: [number, The longest acceptable trail.]
    difficulty: [string, The grade., {enum: [easy, moderate, hard]}]
    dogs_allowed: [boolean, Only trails that allow dogs., {default: false}]
  ask:
    - Find moderate trails near Zakopane.
    - something gentle round keswick, under 6k, bringing the spaniel
    - Ich suche schwere Wanderungen bei Oberstdorf, höchstens 18 km lang.
  several:
    - Half our group wants an easy walk and half a hard one, both near Banff. Find options for each.
    - Look for dog-friendly trails up to 12 km around Sedona, Flagstaff and Moab.
- name: photo_depth_of_field
  description: Calculate the depth of field of a photograph.
  required:
    focal_mm: [integer, Focal length in millimetres.]
    aperture: [number, The f-number.]
    distance_m: [number, Distance to the subject in metres.]
  optional:
    sensor: [string, The sensor format., {enum: [full_frame, aps_c, micro_four_thirds], default: full_frame}]
  ask:
    - What is the depth of field at 85 mm and f/1.8 with the subject 2.5 m away?
    - m43, 60mm macro f8 at 30cm, how much is sharp
    - I'll be shooting herons from forty metres with a 400 at f/5.6 on an APS-C body. How much depth will I have?
  several:
    - For a 35 mm lens focused at 3 m, compare f/2, f/4 and f/11.
    - Does 50 mm at f/1.4 on full frame match 33 mm at f/1.4 on APS-C, both at 2 metres?
- name: film_credits
  description: List the crew of a film.
  required:
    title: [string, The film's title.]
  optional:
    year: [integer, Year of release.]
    department: [string, Limit to one department., {enum: [directing, writing, camera, music, editing]}]
  ask:
    - Who worked on the film Tampopo?
    - who shot the 1972 solaris
    - The score of The Red Turtle has been in my head all week. Who's behind it?
  several:
    - Who edited the 1954 and the 2018 versions of A Star Is Born?
    - Get the writing credits and the camera credits for Wadjda.
- name: library.locate_book
  description: Find a book on a library's shelves.
  required:
    title: [string, The book's title.]
  optional:
    branch: [string, The branch to check.]
    format: [string, The edition., {enum: [print, large_print, audio, ebook], default: print}]
  ask:
    - Where can I find The Left Hand of Darkness?
    - Gran's eyes aren't what they were. Has the Hillside branch got Cold Comfort Farm in big type?
    - piranesi audiobook
  several:
    - Check the Central and Dockside branches for Things Fall Apart.
    - Book club is doing Stoner, Kindred and Pachinko next. Do you have them as ebooks?
- name: video_file_size
  description: Estimate the size of a video file.
  required:
    bitrate_mbps: [number, Video bitrate in megabits per second.]
    minutes: [number, Running time in minutes.]
  optional:
    audio_kbps: [integer, Audio bitrate in kilobits per second., {default: 128}]
  ask:
    - How big is a 45 minute video at 8 Mbps?
    - 2.5 hr stream, 6000kbps video 320 audio, size?
    - My ninety-second silent clip has no audio track and is 100 Mbps. How much space will it take?
  several:
    - Estimate a 22 minute episode at 3, 12 and 35 Mbps.
    - The ceremony runs 50 minutes at 50 Mbps and the reception three hours at 24 Mbps. How large will each file be?
- name: text.readability
  description: Score how easy a text is to read.
  required:
    text: [string, The text to score.]
  optional:
    formula: [string, The formula to use., {enum: [flesch, fog, smog], default: flesch}]
  ask:
    - How readable is "The committee will reconvene upon receipt of the amended figures"?
    - "fog index: Our synergistic platform operationalizes cross-functional alignment."
    - Could you get the SMOG score of my cover letter?
  several:
    - Score "Take one pill each day." and "Administer a single tablet daily."
    - Run all three formulas on "Rivers carry sediment to the sea, where it settles in layers."
- name: edit_distance
  description: Count the edits that turn one string into another.
  required:
    source: [string, The first string.]
    target: [string, The second string.]
  optional:
    ignore_case: [boolean, Treat upper and lower case alike., {default: false}]
  ask:
    - What is the edit distance between "harbour" and "barber"?
    - McAllister vs MACALISTER, dont care about caps
    - How many keystrokes apart are 'recieve' and 'receive'?
  several:
    - "Which is closest to \"gardn\": \"garden\", \"grand\" or \"guard\"?"
    - Measure the pairs SKU-1042 / SKU-1402 and AB_77x / ab_77X, case sensitive.
- name: conjugate_verb
  description: Conjugate a verb.
  required:
    verb: [string, The infinitive.]
    language: [string, The verb's language.]
  optional:
    tense: [string, The tense., {enum: [present, past, future, conditional], default: present}]
  ask:
    - Conjugate the Italian verb "scegliere".
    - past tense of german schwimmen
    - ¿Cómo se conjuga el verbo francés «savoir» en condicional?
  several:
    - Show the Portuguese "fazer" in the present, past and future.
    - Quiz tomorrow on the Spanish verbs caber, oír and traer in the future. Can I have the tables?
- name: cipher.shift
  description: Apply a shift cipher to a message.
  required:
    message: [string, The message.]
    shift: [integer, Places to shift each letter.]
  optional:
    decode: [boolean, Decode instead of encode., {default: false}]
  ask:
    - Encode "meet at the oak" with a shift of 5.
    - "decode rot13: Unccl oveguqnl"
    - For a treasure hunt, please scramble LOOK UNDER THE STAIRS by moving each letter seven along.
  several:
    - Try decoding "Wkh hqg" with shifts of 2, 3 and 4.
    - Encode "red team" with shift 9 and "blue team" with shift 17.
- name: format_citation
  description: Format a reference from its DOI.
  required:
    doi: [string, 'The DOI, without a URL prefix.']
    style: [string, The citation style., {enum: [apa, mla, chicago, ieee, vancouver]}]
  ask:
    - Cite 10.5555/river.2021.044 in APA.
    - https://doi.org/10.5555/ab7-2209 ieee pls
    - I need a reference for 10.5555/jpl.8813 in the style my journal uses.
  several:
    - Give 10.5555/hist.77.3 in both MLA and Chicago.
    - "vancouver refs for:\n10.5555/med.101\n10.5555/med.245\n10.5555/onc.9"
- name: net.subnet_range
  description: Give the address range of a subnet.
  required:
    address: [string, An IPv4 address in the subnet.]
    prefix: [integer, The prefix length.]
  ask:
    - What range does 192.0.2.77/27 belong to?
    - ip 198.51.100.140 mask 255.255.255.192, first and last host?
    - Find the broadcast address of 10.44.0.0 with a 14-bit prefix.
  several:
    - Show the ranges for 172.20.8.0 as a /22, a /23 and a /24.
    - vlan10 is 10.1.10.0/25 and vlan20 is 10.1.10.96/28. get both ranges, i think they overlap
- name: business_days_between
  description: Count the working days between two dates.
  required:
    start: [string, 'First day, YYYY-MM-DD.', {format: date}]
    end: [string, 'Last day, YYYY-MM-DD.', {format: date}]
  optional:
    country: [string, Two-letter code of the country whose holidays apply., {default: US}]
  ask:
    - How many working days are there from 3 March 2025 to 18 April 2025?
    - workdays in december 2026, germany
    - The Australian office got the complaint on Jan 20, 2025 and answered on Feb 11. How many business days did that take?
  several:
    - Count the working days of May 2025 in France, Japan and Mexico.
    - How many business days are in the first quarter of 2026, and how many in the second?
- name: garden.sowing_dates
  description: Find when to sow a crop.
  required:
    crop: [string, The crop.]
    zone: [string, 'The hardiness zone, e.g. ''7b''.']
  optional:
    under_cover: [boolean, Whether it is sown indoors or under glass., {default: false}]
  ask:
    - When should I sow parsnips in zone 6a?
    - starting chillies on the windowsill, zone 8b, when
    - When do I plant garlic where I live?
  several:
    - I'm in 5b. When do kale, beets and pumpkins go in?
    - Give the dates for cucumbers in zone 7a, both outdoors and in a greenhouse.
- name: solar_panel_output
  description: Estimate a solar array's yearly output.
  required:
    capacity_kw: [number, Peak capacity in kilowatts.]
    city: [string, The nearest city.]
  optional:
    tilt: [integer, Tilt in degrees., {default: 30}]
    facing: [string, The direction the panels face., {enum: [north, south, east, west], default: south}]
  ask:
    - How much will a 5.4 kW array produce in Lyon?
    - ten 400W panels in Perth, north roof, 22 degree pitch
    - Quanto gera por ano um sistema de 3,3 kW em Recife, virado para o norte, com 10 graus de inclinação?
  several:
    - My roof in Leeds takes 2 kW on the east side and 3 kW on the west. Estimate each.
    - Try tilts of 15, 35 and 55 degrees for 8 kW in Calgary.
- name: freight_emissions
  description: Estimate the carbon emitted by moving freight.
  required:
    tonnes: [number, Cargo weight in tonnes.]
    distance_km: [number, Distance in kilometres.]
    mode: [string, The means of transport., {enum: [road, rail, sea, air]}]
  ask:
    - Estimate the emissions of moving 18 tonnes 640 km by rail.
    - flew 350 kg of samples 9,100 km, co2?
    - Our lorry takes seven and a half tonnes of apples to a depot 210 km off. What's the footprint?
  several:
    - Compare road and rail for 24 t over 1,300 km.
    - A 12 tonne container goes 90 km by truck, 17,000 km by ship, then 480 km by train. Give the emissions of each leg.
- name: election.allocate_seats
  description: Share out seats among parties by their votes.
  required:
    votes: [object, A map from party name to vote count.]
    seats: [integer, Seats to fill.]
  optional:
    method: [string, The allocation rule., {enum: [dhondt, sainte_lague, largest_remainder], default: dhondt}]
  ask:
    - Allocate 9 seats among Red with 41,000 votes, Blue with 29,500 and Green with 12,200.
    - "{\"Harbour\": 830, \"Uplands\": 615, \"Market\": 240} 7 seats sainte-lague"
    - Our student council has five places. Forward got 312 votes, Unity 280 and Pirates 95. Use largest remainder.
  several:
    - With A 5400, B 3100 and C 1500, how would 6 seats fall, and how would 12?
    - Run D'Hondt and Sainte-Laguë for 11 seats on North 72k, South 48k, Isles 9k.
- name: weighted_grade
  description: Calculate a course grade from weighted parts.
  required:
    scores: [array, 'The score for each part, out of 100.', {items: {type: number}}]
    weights: [array, The weight of each part as a decimal., {items: {type: number}}]
  optional:
    as_letter: [boolean, Return a letter grade., {default: false}]
  ask:
    - I scored 78, 91 and 66 on parts worth 20%, 30% and 50%. What is my grade?
    - labs 88 (a quarter), final 73 (the rest). what letter do i get
    - Essay 64.5 and exam 81, counted equally. What's the overall mark?
  several:
    - The midterm is 40% and the final 60%. Ana got 85 and 79, Bo 62 and 90, and Cy 71 and 71. Give their letter grades.
    - Would scores of 95 and 60 come out better weighted 30/70 or 45/55?
- name: pet_food_portion
  description: Daily food ration for a pet.
  required:
    species: [string, The kind of pet., {enum: [dog, cat, rabbit]}]
    weight_kg: [number, Body weight in kilograms.]
  optional:
    activity: [string, How active it is., {enum: [low, normal, high], default: normal}]
  ask:
    - How much should a 14 kg dog eat each day?
    - Biscuit is a 6.2 kilo tabby who does nothing but sleep. How much food?
    - 我家兔子1.8公斤，特别好动，每天该喂多少？
  several:
    - We have a 31 kg working collie who never stops and a 4 kg cat. What are their rations?
    - The shelter's new puppies weigh 3.1, 3.6 and 4.4 kg. Give a portion for each.
- name: knitting.cast_on
  description: Number of stitches to cast on.
  required:
    width_cm: [number, The finished width in centimetres.]
    gauge: [integer, Stitches per 10 cm.]
  optional:
    multiple: [integer, Round to a multiple of this pattern repeat., {default: 1}]
  ask:
    - How many stitches make 52 cm at 22 stitches per 10 cm?
    - blanket 1.1m wide, 14 sts/10cm, pattern repeats every 8
    - My swatch has exactly 3 stitches to the centimetre and the cuff should be 18 cm. What do I cast on?
  several:
    - At a gauge of 20, give the cast-on for 46, 51 and 56 cm in multiples of 4.
    - I want a 25 cm scarf. One yarn knits at 18 stitches and the other at 26. How many for each?
- name: queue_wait_time
  description: Average wait in a queue with several servers.
  required:
    arrivals_per_hour: [number, Customers arriving each hour.]
    service_minutes: [number, Mean service time in minutes.]
  optional:
    servers: [integer, Number of servers., {default: 1}]
  ask:
    - Customers arrive at 40 an hour and take 4 minutes each at 3 counters. What is the mean wait?
    - one barista, 90 secs a drink, 32 ppl/hr
    - A car reaches the two toll booths every 20 seconds and paying takes half a minute. How long is the wait?
  several:
    - With 75 calls an hour lasting 6 minutes, compare 8, 9 and 10 agents.
    - The pharmacy has two windows and serves each person in 5 minutes. Find the wait at the morning rate of 12 an hour and the evening rate of 21.
- name: mineral_identify
  description: Suggest minerals that match some observations.
  required:
    hardness: [number, Mohs hardness.]
    streak: [string, The streak colour.]
  optional:
    lustre: [string, The lustre., {enum: [metallic, glassy, pearly, dull]}]
    magnetic: [boolean, Whether it attracts a magnet.]
  ask:
    - Which mineral has hardness 2.5, a grey streak and a metallic lustre?
    - found a rock that sticks to my fridge magnet, black streak, about 6 on mohs
    - It's glassy, leaves a white streak and has a hardness of four. What could it be?
  several:
    - Sample 1 has hardness 3.5, a green streak and is dull. Sample 2 has hardness 1, a white streak and is pearly. Identify them.
    - The streak is red-brown but I'm unsure of the hardness. Search with 5 and with 6.5.
- name: moon_phase_now
  description: Get the current phase of the Moon.
  required: {}
  optional:
    hemisphere: [string, The observer's hemisphere., {enum: [northern, southern], default: northern}]
    include_image: [boolean, Include a picture., {default: false}]
  ask:
    - What phase is the Moon in?
    - hows the moon look from new zealand tonight, w/ a pic
    - Is it a full moon right now? No picture needed.
  several:
    - Show me pictures of the Moon now from the northern and the southern hemisphere.
    - I'm in Norway and my sister is in Chile. What moon does each of us see?
- name: logic.truth_table
  description: Build the truth table of a Boolean formula.
  required:
    formula: [string, 'The formula, using and, or, not and xor.']
  optional:
    only_true: [boolean, List only the rows that are true., {default: false}]
  ask:
    - Build the truth table of (p or q) and not r.
    - which inputs make a xor b xor c true? just those rows
    - truth table for !(A && B) || C
  several:
    - Make tables for "not (x or y)" and "not x and not y" so I can compare them.
    - A half adder has sum a xor b and carry a and b. Show a table for each.
- name: Ferries_2_SearchSailings
  description: Search scheduled ferry sailings between two ports on a given day. Returns departure times, vessel names and the lowest available fare for the party.
  required:
    from_port: [string, 'The departure town in the format ''City, State'' with a two-letter state, such as ''Bayfield, WI'', or ''City, Country'' outside the US.']
    to_port: [string, 'The arrival town, in the same format as from_port.']
    sail_date: [string, The day of travel in the format 'YYYY-MM-DD'.]
  optional:
    passengers: [integer, 'The number of people travelling, including children.', {default: 1}]
    vehicle: [string, 'The vehicle taken on board, if any.', {enum: [none, bicycle, motorcycle, car, camper], default: none}]
  ask:
    - Any boats from Hyannis to Nantucket on July 9th 2025? Two of us, no car.
    - piraeus -> naxos 18 aug 2026 w/ motorbike
    - I'd like to take the camper over from Anacortes to Friday Harbor, Washington.
  several:
    - Our family of five is driving from Ludington, Michigan onto the ferry to Manitowoc, Wisconsin on June 3, 2026 and coming back on the 10th. Find both crossings.
    - Check Helsinki to Tallinn for one cyclist on 1, 2 and 3 May 2025.
- name: Cabins_1_ReserveCabin
  description: Reserve a cabin at a named campground. The reservation is held for 24 hours until payment is received.
  required:
    campground: [string, The full name of the campground.]
    check_in: [string, Arrival date in the format 'MM/DD/YYYY'.]
    nights: [integer, The length of the stay in nights.]
  optional:
    beds: [string, 'The number of beds, or ''dontcare'' for no preference.', {enum: ['1', '2', '3', '4', dontcare], default: dontcare}]
    pets: [boolean, Whether a pet will stay in the cabin., {default: false}]
  ask:
    - Book Heron Lake Campground for three nights from the 12th of September 2025, two beds.
    - Hi there! We loved Tamarack Hollow last year and want to come back from Oct 3 to Oct 10, 2026. The beagle's coming too. Any size cabin is fine.
    - Quiero reservar una cabaña de cuatro camas en Pino Alto para dos noches desde el 5 de abril de 2026.
  several:
    - road trip!! Elk Meadow on 2025-08-01 for 2 nights, then Granite Pass on the 3rd for 1, then Blue Fork on the 4th for 4
    - "Reserve two cabins at Otter Creek from May 22, 2026 for three nights: a one-bed for my parents and a three-bed for us and the cat."
- name: requestPickup
  description: Request an on-demand car to collect a rider. A driver is matched at once and the fare is charged to the rider's default payment method.
  required:
    pickupAddress: [string, Street address or landmark where the rider is waiting.]
    dropoffAddress: [string, Street address or landmark of the destination.]
  optional:
    tier: [string, The class of vehicle. 'van' seats up to seven; 'access' takes a wheelchair., {enum: [standard, premium, van, access], default: standard}]
    childSeats: [integer, How many child seats the car must carry., {default: 0}]
    driverNote: [string, A short message shown to the driver.]
  ask:
    - need a car from 48 Alder St to Union Station
    - My father uses a wheelchair and needs to get from Maple Court Care Home to St Anne's Hospital. Please tell the driver "ring the side bell".
    - Đặt giúp mình xe 7 chỗ từ chợ Bến Thành ra sân bay Tân Sơn Nhất, cần một ghế trẻ em.
  several:
    - Send premium cars to the Corinth Hotel and to 9 Quay Road, both going to the Opera House.
    - party's over at 212 Birch Ave. one van to Northgate Campus and a normal car with 2 kid seats to 77 Fenn Lane
- name: placeKitchenOrder
  description: Place a delivery or collection order with one restaurant. Items from different restaurants must be sent as separate orders.
  required:
    restaurant: [string, The restaurant's name as listed in the app.]
    items: [array, The dishes to order., {items: {type: object, properties: {name: {type: string, description: The dish as named on the menu.}, quantity: {type: integer, description: Number of portions.}, note: {type: string, description: Changes to the dish.}}}}]
  optional:
    fulfilment: [string, How the food reaches the customer., {enum: [delivery, collection], default: delivery}]
    cutlery: [boolean, Include disposable cutlery., {default: false}]
    tipPercent: [integer, Courier tip as a whole percentage., {default: 0}]
  ask:
    - Two lamb wraps and a lentil soup from Cedar Grill, I'll pick it up.
    - omg starving. Noodle Barn, 1 dan dan noodles no peanuts, 3 spring rolls, need forks, tip 15%
    - Pesan 2 nasi goreng dan 1 es teh manis dari Warung Bu Sari, diantar ya.
  several:
    - The kids want two cheese pizzas from Forno Rosso and I want a green curry from Baan Suan. Order both for delivery.
    - "Office lunch: 6 falafel bowls from Chickpea & Co delivered with cutlery, 4 tuna rolls from Umi for collection, and a dozen brownies from Crumb delivered."
- name: Tables_4_JoinWaitlist
  description: Add a party to a restaurant's walk-in waiting list for today. The guest is sent a text when the table is nearly ready.
  required:
    venue_name: [string, The name of the restaurant.]
    party_size: [integer, 'The number of guests, from 1 to 12.']
    guest_name: [string, The name to call.]
  optional:
    seating: [string, The preferred area., {enum: [indoor, patio, bar, any], default: any}]
    earliest_time: [string, 'Do not seat before this time, in 24-hour ''HH:MM'' format.']
  ask:
    - Put Okafor down for four at The Copper Pot.
    - me + my wife at Saltwater, outside if poss, not before half past seven tonight. name's Lindqvist
    - can you get me on the list at Juniper? under Dana
  several:
    - Add Priya, party of 3, to the lists at both Little Bao and Osteria Nove. We'll take whichever comes first.
    - At Harvest Room we need a table for 8 indoors under Moreau and 2 bar seats under Tran, both from 6 pm.
- name: parcel.createLabel
  description: Buy a shipping label for one parcel from the account's default sender address. Prices depend on weight, destination and service level.
  required:
    recipient: [object, Who receives the parcel., {properties: {name: {type: string, description: Full name.}, street: {type: string, description: Street and number.}, city: {type: string, description: Town or city.}, country: {type: string, description: ISO 3166 two-letter code.}}}]
    weightGrams: [integer, The packed weight in grams.]
  optional:
    service: [string, The delivery speed., {enum: [economy, priority, overnight], default: economy}]
    signature: [boolean, Require a signature on delivery., {default: false}]
    insuredValue: [number, 'The value to insure, in the account''s currency.', {default: 0}]
  ask:
    - Label for 1.3 kg to Marta Novak, Dlouha 14, Prague, Czechia.
    - "{\"to\":\"Ken Abara\",\"addr\":\"5 Wharf Rd\",\"city\":\"Bristol\",\"cc\":\"GB\",\"g\":420} overnight this, signed for"
    - I'm sending a watch worth 650 to Elise Roy at 90 Rue Cartier, Gatineau, Canada. The box is 300 grams. Priority and insured, please.
  several:
    - "Two boxes for Sam Ortiz, 18 Pine St, Reno, USA: one of 2 kg by economy and one of 750 g overnight."
    - Ship a 500 g kit each to Lena Vogt (Ringstr. 3, Kassel, Germany) and Joao Reis (Rua Nova 21, Braga, Portugal).
- name: getShipmentEvents
  description: Return the scan history of a shipment, newest first. Tracking codes are case-insensitive but must be sent without spaces or dashes.
  required:
    trackingCode: [string, 'The tracking code, two letters followed by nine digits.']
  optional:
    latestOnly: [boolean, Return only the most recent scan., {default: false}]
    locale: [string, Language of the event descriptions., {enum: [en, es, fr, de, zh], default: en}]
  ask:
    - where is my package KX 482 119 305
    - "Got this text: \"Your item RT550917263 is delayed at our hub.\" What's the very last scan on it?"
    - 帮我查一下快递 CN738201946 的物流记录，用中文显示。
  several:
    - Latest status only for AB100200300, AB100200317 and AB100200324.
    - I need the whole history of LM-904-417-772 in English for me and in French for the customer.
- name: helpdesk_open_ticket
  description: Open a support ticket on behalf of a customer. Use 'urgent' only when a service is completely unavailable.
  required:
    subject: [string, A one-line summary of the problem.]
    requester_email: [string, The customer's email address., {format: email}]
  optional:
    priority: [string, How quickly the ticket must be handled., {enum: [low, normal, high, urgent], default: normal}]
    queue: [string, The team that receives the ticket., {enum: [billing, technical, accounts, general], default: general}]
    tags: [array, Labels used for reporting., {items: {type: string}}]
  ask:
    - Open a billing ticket for nora@example.com, subject "Charged twice in March".
    - "From: it@example.org\nSubject: Portal down for all staff\nNobody can log in since 8am!!\n\n^ log this for the tech team, top priority, tag outage and sso"
    - raise a low priority ticket that a customer's avatar won't upload
  several:
    - "Two calls came in: li@example.net has \"Invoice missing VAT number\" for billing, and omar@example.com has \"Cannot reset password\" for accounts, high priority."
    - "File separate technical tickets for jo@example.org: \"Export times out\", \"Dark mode unreadable\" and \"Search ignores accents\"."
- name: issueRefund
  description: Refund all or part of a captured payment to its original method. Refunds cannot be reversed.
  required:
    paymentId: [string, 'The payment''s identifier, starting with ''pay_''.']
  optional:
    amountMinor: [integer, The amount in minor units (cents). Leave out to refund in full.]
    reason: [string, Why the refund is made., {enum: [duplicate, damaged, not_received, goodwill, other], default: other}]
    notifyCustomer: [boolean, Email a receipt to the customer., {default: true}]
  ask:
    - Refund $12.50 of pay_8Hq2Lm, the mug arrived chipped.
    - pay_77aZk1 was a double charge. reverse the whole thing, dont email them
    - The customer on pay_Qe40vN was very patient with us, so let's give twenty euros back as a gesture.
  several:
    - The pallet was lost, so fully refund pay_a19X, pay_b27Y and pay_c33Z as not received.
    - refund 5.00 on pay_Tt61 (goodwill) + 89.99 on pay_Uu02 (damaged)
- name: subscriptionChangePlan
  description: Move a customer's subscription to another plan. Upgrades are prorated unless told otherwise; downgrades never produce a credit.
  required:
    accountId: [integer, The numeric account id.]
    plan: [string, The plan to move to., {enum: [FREE, STARTER, TEAM, ENTERPRISE]}]
  optional:
    billingCycle: [string, How often the account is billed., {enum: [MONTHLY, ANNUAL], default: MONTHLY}]
    seats: [integer, The number of paid seats., {default: 1}]
    effective: [string, When the change applies., {enum: [NOW, NEXT_RENEWAL], default: NOW}]
  ask:
    - Upgrade account 55210 to Team with 14 seats, billed yearly.
    - "acct #9034 wants to drop to free once the current period runs out"
    - Good news, the contract's signed! 771902 goes to enterprise today, two hundred and fifty seats, paying annually.
  several:
    - Move 1201 and 1388 to Starter at their next renewal.
    - "account,plan,seats\n4410,team,6\n4477,starter,2\n4503,enterprise,80\napply these please"
- name: crm.upsertLead
  description: Create a sales lead, or update it if one with the same email already exists.
  required:
    email: [string, The lead's work email address., {format: email}]
  optional:
    fullName: [string, First and last name.]
    company: [string, The employer's name.]
    source: [string, Where the lead came from., {enum: [web, event, referral, cold_call], default: web}]
    dealSize: [number, Expected contract value in US dollars.]
    optedIn: [boolean, Whether the lead agreed to marketing email., {default: false}]
  ask:
    - Add Ruth Amadi of Kestrel Foods, ruth@example.com. Met her at the expo, maybe a 40k deal.
    - new lead t.berg@example.org, ticked the newsletter box
    - Put Victor Hale from Brightline Tools in the CRM, he was referred by a client.
  several:
    - "Badge scans from the conference: Ian Cho, ian@example.net, Norvik; Zoe Marsh, zoe@example.com, Pellam. Add both."
    - "update deal sizes: amy@example.org 12,500 / raj@example.org 1.2M / kit@example.org 900"
- name: createCalendarHold
  description: Block time on the user's calendar and optionally invite others. Times are read in the given time zone.
  required:
    title: [string, The text shown on the calendar.]
    start: [string, 'The start in ISO 8601 without an offset, e.g. ''2024-01-31T14:00:00''.']
  optional:
    durationMinutes: [integer, The length of the event., {default: 30}]
    timeZone: [string, An IANA zone name., {default: UTC}]
    invitees: [array, Email addresses to invite., {items: {type: string}}]
    repeat: [string, How the event recurs., {enum: [never, daily, weekly, monthly], default: never}]
  ask:
    - Put "Budget review" on 6 March 2026 at 2pm Paris time for an hour and a half, and invite lou@example.com.
    - today is monday 2025-11-10. block tomorrow 9:15 for Standup, every day, 15 min, new york time
    - 2026년 1월 8일 오후 4시(서울 시간)에 '분기 회의' 일정을 1시간 잡아 줘.
  several:
    - "On October 2, 2025 add \"Interview: Mei\" at 10:00, \"Interview: Karl\" at 11:00 and \"Debrief\" at 15:30, 45 minutes each."
    - Set up weekly "Swim" from 7 Jan 2026 at 6:30 am for an hour, and monthly "Book club" from 15 Jan 2026 at 7 pm for two hours. I'm in Dublin.
- name: findFreeRoom
  description: Find meeting rooms that are free for a whole time slot in one office building.
  required:
    building: [string, 'The building code, in capitals, e.g. ''HQ1''.']
    date: [string, The day in the format DD-MM-YYYY.]
    slot: [string, 'The time range in 24-hour format, ''HH:MM-HH:MM''.']
  optional:
    capacity: [integer, The fewest seats needed., {default: 2}]
    equipment: [array, Equipment the room must have., {items: {type: string, enum: [screen, whiteboard, video, hearing_loop]}}]
  ask:
    - Is there a room for ten in LON2 on 4 February 2026 from 1 to 3 pm, with a screen?
    - hq1, june 17 2025, 9-9:30, just need a whiteboard
    - We host an all-morning workshop, eight till noon, in AMS3 on 2025-12-01. There'll be 25 people, some dialling in by video, and one needs a hearing loop.
  several:
    - Check both SYD1 and SYD2 for a six-seater on 9 March 2026, 14:00 to 15:00.
    - In BER1 on 20 May 2026 I need a room for 4 from 10 to 11 and one for 16 with video from 4 to 5:30 pm.
- name: Clinics_3_BookVisit
  description: Book an appointment with a named practitioner at a partner clinic.
  required:
    practitioner: [string, 'The practitioner''s name, without a title.']
    visit_date: [string, The date in the format 'YYYY-MM-DD'.]
    visit_time: [string, 'The start time in 24-hour ''HH:MM'' format.']
  optional:
    visit_type: [string, How the visit takes place., {enum: [in_person, phone, video], default: in_person}]
    new_patient: [boolean, Whether this is the patient's first visit., {default: false}]
  ask:
    - Book me with Dr. Helen Sato on April 14, 2026 at quarter to three in the afternoon.
    - video call w dr Mbeki 2025-10-08 8am, never seen him before
    - That time with Dr. Farouk on the 3rd of March 2026 works for me, go ahead and book it.
  several:
    - I need physio with Anna Rees at 5 pm on November 4, 11 and 18, 2025.
    - On 12 Jan 2026, book Dr Paul Ng in person at 9:30 and a phone call with Dr Ida Holm at noon.
- name: hr_submit_leave
  description: Submit a leave request for approval by the employee's manager. Both dates are inclusive.
  required:
    employee_id: [string, 'The staff number, the letter E followed by five digits.']
    first_day: [string, 'The first day off, YYYY-MM-DD.', {format: date}]
    last_day: [string, 'The last day off, YYYY-MM-DD.', {format: date}]
  optional:
    leave_type: [string, The balance to draw on., {enum: [annual, sick, parental, unpaid, bereavement], default: annual}]
    half_day: [boolean, True if only half of a single day is taken., {default: false}]
  ask:
    - I'm E20418 and I'd like holiday from 21 July to 1 August 2025.
    - e00932 went home ill at lunch on 3 feb 2026, log half a day
    - Sou o funcionário E55107 e quero licença não remunerada de 10 a 20 de março de 2026.
  several:
    - For E31776, book annual leave on 22–24 December 2025 and again on 2 January 2026.
    - E10050 is on parental leave for the whole of April 2026, and E10061 is unpaid from the 6th to the 10th of that month. Submit both.
- name: expenses.addLine
  description: Add one expense to the user's open report. Amounts in foreign currency are converted at the rate of the day spent.
  required:
    amount: [number, The amount on the receipt.]
    category: [string, The expense category., {enum: [meals, lodging, transport, supplies, other]}]
  optional:
    currency: [string, The ISO 4217 code., {default: USD}]
    merchant: [string, Who was paid.]
    billable: [boolean, Whether a client will be charged for it., {default: false}]
  ask:
    - Add a 34 euro taxi to my expenses.
    - "HOTEL MIRAMAR\n2 NIGHTS\nTOTAL MXN 4,380.00\nTHANK YOU\nexpense this, bill to client"
    - bought printer paper at Deskly, eighteen dollars forty
  several:
    - "From the London trip: £12.80 on lunch, £165 for the hotel and £27.50 on the train."
    - log 62.10 dinner at Fig & Vine (billable) and 9 bucks parking (not)
- name: bank_schedule_transfer
  description: Schedule a transfer from one of the customer's accounts to a saved payee. Transfers without a date are sent immediately.
  required:
    payee: [string, The saved payee's nickname.]
    amount: [number, The amount in the account's currency.]
  optional:
    from_account: [string, The account to debit., {enum: [checking, savings, joint], default: checking}]
    send_on: [string, 'The date to send, YYYY-MM-DD.', {format: date}]
    reference: [string, 'Text for the payee''s statement, 18 characters at most.']
  ask:
    - Send 85 to Window Cleaner.
    - pay Landlord 1,450 from the joint acct on 1st sept 2025, ref FLAT 3B
    - Could you move some money from savings to Aunt Jo for me?
  several:
    - Give Maya and Theo 40 each with the reference "pocket money".
    - Schedule 600 from savings to Tuition on the 15th of January, February and March 2026.
- name: setCardControls
  description: Change the security controls on a payment card. Only the controls that are sent are changed.
  required:
    lastFour: [string, The last four digits of the card number.]
  optional:
    frozen: [boolean, Block all new transactions.]
    allowAbroad: [boolean, Permit use outside the home country.]
    allowOnline: [boolean, Permit internet purchases.]
    dailyLimit: [integer, 'The most that can be spent per day, in whole currency units.']
  ask:
    - I can't find my card ending 0472, freeze it now!
    - Off to Peru next week, so please let 9918 work overseas and cap it at 300 a day.
    - Ya encontré mi tarjeta terminada en 6630, desbloquéala por favor.
  several:
    - wallet stolen. lock 1184, 5520 and 0039
    - Turn off online purchases on my son's card, 7702, and raise the limit on mine, 3145, to two thousand.
- name: brokerSubmitOrder
  description: Submit an equity order to the market. A limit order must carry limitPrice; market orders ignore it.
  required:
    symbol: [string, The ticker symbol in capitals.]
    side: [string, The direction of the trade., {enum: [BUY, SELL]}]
    quantity: [integer, The number of shares.]
  optional:
    orderType: [string, How the order is priced., {enum: [MARKET, LIMIT], default: MARKET}]
    limitPrice: [number, The worst acceptable price per share.]
    timeInForce: [string, DAY expires at the close; GTC stays until cancelled., {enum: [DAY, GTC], default: DAY}]
  ask:
    - Buy 25 shares of KO at market.
    - sell 140 f @ 13.25 lmt gtc
    - I'd like a dozen shares of Nike, but only if I can get them for 70 dollars or less today.
  several:
    - Sell 60 PFE and buy 15 CAT.
    - "Ladder into INTC: buy 100 each at 21, 20.5 and 19.75, good till cancelled."
- name: Insurance_1_QuoteVehicle
  description: Get an indicative annual premium for a private vehicle. The quote is not binding and is valid for 30 days.
  required:
    vehicle: [object, The vehicle to insure., {properties: {make: {type: string, description: The manufacturer.}, model: {type: string, description: The model name.}, year: {type: integer, description: The model year.}}}]
    driver_age: [integer, The main driver's age in years.]
    zip_code: [string, The five-digit ZIP code where the vehicle is kept.]
  optional:
    coverage: [string, The level of cover., {enum: [liability, collision, comprehensive], default: liability}]
    deductible: [integer, The deductible in dollars., {default: 500}]
  ask:
    - Quote comprehensive cover on a 2019 Subaru Outback. I'm 41 and live in 05401.
    - 19yo, 08 honda fit, zip 73072, bare minimum liability
    - How much to insure my 2022 Kia Niro in 97211?
  several:
    - For a 2021 Mazda CX-5 in 60614 with a 33-year-old driver, quote collision with deductibles of 250 and 1,000.
    - I'm 58, in 29403, and choosing between a 2020 Ford Ranger and a 2023 Toyota Prius. Get comprehensive quotes on both.
- name: Rentals_5_FindApartments
  description: Search apartments for long-term rent in a city. Results are sorted by listing date unless another order is given.
  required:
    area: [string, 'The city in the format ''City, State'', using the two-letter abbreviation, e.g. ''Dayton, OH''.']
    bedrooms: [integer, The number of bedrooms; 0 means a studio.]
  optional:
    max_rent: [integer, The highest monthly rent in dollars.]
    amenities: [array, Features that the unit must have., {items: {type: string, enum: [laundry, parking, balcony, gym, elevator]}}]
    furnished: [boolean, Only furnished units., {default: false}]
    sort_by: [string, The order of the results., {enum: [newest, price, size], default: newest}]
  ask:
    - Two-bedroom places in Boise under $1,700 with parking, please.
    - furnished studio philly cheapest first
    - So I got the job in Madison, Wisconsin! We need three bedrooms, and with my knee an elevator is a must, plus laundry. We can go to about 2.6k.
  several:
    - Compare one-beds up to 1400 in Tucson and Albuquerque.
    - In Richmond, Virginia, look for a 2-bed under 1,900 in case I live alone, and a 4-bed under 3,400 in case friends join.
- name: maintenanceRequest
  description: Report a repair needed in a managed rental unit. Emergencies page the on-call contractor.
  required:
    unit: [string, The unit number as printed on the door.]
    trade: [string, The kind of work., {enum: [plumbing, electrical, heating, appliance, pest, locks]}]
  optional:
    details: [string, What the tenant has noticed.]
    emergency: [boolean, Whether there is a risk to people or property., {default: false}]
    mayEnter: [boolean, Whether staff may enter when nobody is home., {default: false}]
  ask:
    - The dishwasher in 12C won't drain. You can let yourselves in.
    - WATER POURING THROUGH CEILING APT 407 PLEASE HURRY
    - 我住在8B，暖气不热，不着急，家里没人时请不要进来。
  several:
    - Unit 3A has mice in the kitchen and a dead socket in the bedroom. Please log both.
    - "After the inspection: sticking locks in 101, 105 and 210. All are vacant so entry is fine."
- name: catalogSearch
  description: Full-text search over the store's product catalogue with optional filters. Put only the product words in the query and use the filters for price and rating.
  required:
    query: [string, What the shopper is looking for.]
  optional:
    priceRange: [object, Limits on the price., {properties: {min: {type: number, description: Lowest price.}, max: {type: number, description: Highest price.}}}]
    minRating: [number, 'The lowest average review score, from 1 to 5.']
    inStock: [boolean, Hide products that are sold out., {default: true}]
    page: [integer, 'The page of results, starting at 1.', {default: 1}]
    pageSize: [integer, 'Results per page, at most 100.', {default: 20}]
  ask:
    - Find a cast iron skillet between 25 and 60 dollars.
    - wirless earbuds 4.5 stars and up, second page
    - Show me fifty results for wool blankets, even the sold-out ones.
  several:
    - For camping I need a head torch under 30, a sleeping mat under 80 and a stove under 55.
    - Get pages 1 and 2 of "standing desk", ten to a page.
- name: cart_set_quantity
  description: Set how many of a product are in the shopper's basket. A quantity of zero removes the line.
  required:
    sku: [string, The product's stock code.]
    quantity: [integer, 'The new total quantity, not the change.']
  optional:
    gift_wrap: [boolean, Wrap this line as a gift., {default: false}]
  ask:
    - Make it three of TEA-0419.
    - take LMP-220 out of my basket
    - I've two of MUG-BL-12 in the cart. Add one more, and have them gift wrapped.
  several:
    - Remove SOCK-9 and change BELT-34 to 2.
    - half a dozen JAM-01, a dozen JAM-07, and one HAMPER-L wrapped
- name: startReturn
  description: Begin the return of one item from a delivered order and produce a return label.
  required:
    orderNumber: [string, The order number without the leading '#'.]
    itemName: [string, The item being returned.]
    reasonCode: [integer, '1 = too small, 2 = too large, 3 = faulty, 4 = wrong item sent, 5 = changed mind.', {enum: [1, 2, 3, 4, 5]}]
  optional:
    resolution: [string, What the customer wants., {enum: [refund, exchange, store_credit], default: refund}]
  ask:
    - "The rain jacket from order #A77120 is too tight. I'd like to exchange it."
    - kettle doesnt even turn on. order 5530-118. money back
    - I want to send back the blue rug, I've gone off it.
  several:
    - From order B2094, the jeans are too big and the cap isn't the one I ordered. Refund both.
    - Changed my mind about the lamp (order 88104) and the mirror (order 88177). Store credit is fine.
- name: warehouse.adjustStock
  description: Record a change to the counted stock of a product at a location. Every adjustment is written to the audit log.
  required:
    sku: [string, The product code.]
    locationId: [string, The bin or site code.]
    delta: [integer, Units added (positive) or removed (negative).]
  optional:
    cause: [string, Why the count changed., {enum: [received, damaged, theft, recount], default: recount}]
  ask:
    - We received 480 of BRK-55 at WH2-A14.
    - forklift crushed 16 x GLS-900 in bay D07
    - The system shows 212 of PEN-BK in S3 but I count 205. Fix it.
  several:
    - "Recount at N1: CAB-2M is 4 over, CAB-5M is 9 short and HUB-4 is 1 short."
    - "A delivery of FLT-10 came in: 60 units to EAST and 90 to WEST."
- name: getHourlyOutlook
  description: Retrieve an hour-by-hour forecast for a place. Data is refreshed every 15 minutes and reaches at most 96 hours ahead.
  required:
    place: [string, 'The place as ''City, State'' in the US (e.g. ''Fargo, ND'') or ''City, Country'' elsewhere (e.g. ''Ghent, Belgium''), in English.']
  optional:
    hours: [integer, How many hours to return., {default: 12}]
    fields: [array, The measurements wanted; all of them if left out., {items: {type: string, enum: [temperature, wind, precipitation, uv, visibility]}}]
    units: [string, The system of units., {enum: [metric, imperial], default: metric}]
  ask:
    - Will it rain in Galway in the next six hours?
    - wind + visibility for duluth next 2 days, mph pls
    - Dự báo thời tiết từng giờ ở Đà Nẵng trong 24 giờ tới thế nào?
  several:
    - Hourly temperatures for Accra, Lagos and Dakar, please.
    - I fly out of Spokane and land in Osaka. Give me 8 hours for the first in imperial and 36 hours for the second in metric.
- name: airQuality_byCoordinates
  description: Return pollutant readings from the monitoring station closest to a point.
  required:
    lat: [number, Latitude in decimal degrees; south is negative.]
    lon: [number, Longitude in decimal degrees; west is negative.]
  optional:
    pollutant: [string, The pollutant to report., {enum: [pm25, pm10, o3, no2, all], default: all}]
    radius_km: [integer, How far to look for a station., {default: 25}]
  ask:
    - What's the air like at 28.61, 77.21?
    - ozone near 19.43°N 99.13°W, station within 5 km
    - "My phone says {\"longitude\": 151.21, \"latitude\": -33.87}. There's smoke everywhere, what's the PM2.5?"
  several:
    - Get NO2 for our schools at 51.52, -0.08 and 51.46, -0.11.
    - At 45.46, 9.19 I want PM10 and ozone as separate readings.
- name: routing.planTrip
  description: Plan a door-to-door route and return turn-by-turn directions with an estimated duration.
  required:
    origin: [string, The starting address or place name.]
    destination: [string, The final address or place name.]
  optional:
    mode: [string, The means of travel., {enum: [drive, walk, cycle, transit], default: drive}]
    via: [array, 'Stops to make on the way, in order.', {items: {type: string}}]
    avoid: [array, Road features to stay off., {items: {type: string, enum: [tolls, motorways, ferries]}}]
    arriveBy: [string, 'The latest arrival, 24-hour HH:MM.']
  ask:
    - Drive from Nantes to Bordeaux through La Rochelle, no tolls.
    - how do i get from Kings Cross to Kew Gardens on public transport by 10am
    - Rute jalan kaki dari Stasiun Tugu ke Keraton Yogyakarta, dong.
  several:
    - Is it quicker to cycle or take transit from Nørrebro to Copenhagen Airport?
    - Plan Denver to Santa Fe via Taos, and the way home direct but off the motorways.
- name: findChargers
  description: Locate electric vehicle chargers near an address, with live availability where the operator provides it.
  required:
    near: [string, 'An address, town or landmark.']
  optional:
    connector: [string, The plug standard., {enum: [CCS, CHAdeMO, Type2, NACS]}]
    minPowerKw: [integer, The slowest acceptable charger., {default: 7}]
    availableNow: [boolean, Only chargers that are not in use., {default: false}]
  ask:
    - Find CCS chargers of at least 150 kW near Lillehammer.
    - 6% battery, at Meadowhall, need anything thats free right now
    - Are there places to charge around Lake Bled?
  several:
    - I'll stop in Barstow, Kingman and Flagstaff. Find NACS chargers at each.
    - We have two cars in Utrecht, one CHAdeMO and one Type 2. Where can each charge right now?
- name: parking_start_session
  description: Start paying for on-street parking in a numbered zone. The session ends by itself when the time is up.
  required:
    zone_code: [string, The code printed on the street sign.]
    plate: [string, 'The registration, in capitals without spaces.']
    minutes: [integer, How long to pay for.]
  optional:
    remind: [boolean, Send a reminder ten minutes before the end., {default: true}]
  ask:
    - Park KT19 XRB in zone 40771 for two hours.
    - zone 0815, plate 7abc214, 45 min, no reminder thx
    - Just parked in zone 2290, pay for an hour please.
  several:
    - "Both vans are in zone 6104 for three hours: VN21AAA and VN21AAB."
    - Pay zone 118 for 30 minutes for my car, HJ55TOP, and zone 342 for an hour and a quarter for my wife's, LM70CAT.
- name: Airline_2_AddBaggage
  description: Add checked baggage to an existing flight booking for one passenger.
  required:
    record_locator: [string, The six-character booking reference.]
    last_name: [string, The passenger's family name as on the ticket.]
  optional:
    bag_type: [string, The kind of item., {enum: [standard, heavy, skis, bicycle, instrument], default: standard}]
    count: [integer, The number of items., {default: 1}]
    leg: [string, Which flights the bags are for., {enum: [outbound, return, both], default: both}]
  ask:
    - Add two suitcases to booking QX7P2M for Castillo.
    - Hello, this is Ingrid Dahl, reference ZZ41KD. I'm bringing my cello, but only on the flight home.
    - pnr h8n3rt / WU / skis
  several:
    - On booking LP09WE, add a bicycle for Jansen and a heavy bag for Peeters.
    - "Reference TR55AB, name Osei: one bag going out, three coming back."
- name: railDepartureBoard
  description: Show the next trains leaving a station, with platforms and delays.
  required:
    station: [string, The station's full name.]
  optional:
    calling_at: [string, Only trains that stop at this station.]
    rows: [integer, The number of departures to show., {default: 10}]
    offset_minutes: [integer, Start this many minutes from now., {default: 0}]
  ask:
    - What's leaving Bristol Temple Meads?
    - next 3 from york that stop at durham, i wont be there for half an hour
    - Quali sono i prossimi cinque treni da Bologna Centrale che fermano a Ferrara?
  several:
    - I can walk to either Glasgow Central or Glasgow Queen Street. Show trains to Edinburgh Waverley from both.
    - Show Basel SBB departures now, in one hour and in two hours.
- name: Tours_1_FindExcursions
  description: Find guided tours and day trips that start in a city.
  required:
    city: [string, 'The city in the format ''City, Country''.']
  optional:
    theme: [string, 'The kind of tour, or ''dontcare''.', {enum: [Food, History, Nature, Nightlife, Art, dontcare], default: dontcare}]
    kid_friendly: [string, Whether the tour must suit children., {enum: ['True', 'False', dontcare], default: dontcare}]
    max_hours: [integer, The longest acceptable duration.]
    guide_language: [string, The language spoken by the guide., {default: English}]
  ask:
    - Any food tours in Oaxaca?
    - We dock in Valletta for only four hours with two little ones. Something historical would be lovely.
    - bored in tbilisi. what tours r there
  several:
    - Find art tours and nightlife tours in Lisbon, guided in French.
    - We're visiting Cusco, La Paz and Salta and want a nature trip from each.
- name: cluster.scaleWorkload
  description: Set the replica count of a workload in a container cluster. Scaling to zero stops the workload but keeps its configuration.
  required:
    workload: [string, The name of the deployment.]
    replicas: [integer, The desired number of replicas.]
  optional:
    namespace: [string, The namespace that holds the workload., {default: default}]
    wait: [boolean, Block until all replicas are ready., {default: false}]
  ask:
    - Scale checkout-api to 8 replicas in the prod namespace.
    - "NAME          READY   NAMESPACE\nthumbnailer   2/2     media\n\ndouble this and wait till its up"
    - traffic is spiking, scale up search-frontend
  several:
    - Shut down web, worker and cron in staging for the weekend.
    - set ingest to 12 in eu-prod and 5 in us-prod
- name: triggerPipeline
  description: Start a CI pipeline for a branch or tag of a project.
  required:
    project: [string, The project path in the form 'group/name'.]
  optional:
    ref: [string, The branch or tag to build., {default: main}]
    variables: [object, 'Extra environment variables, as a map from name to string value.']
    skipCache: [boolean, Build without the dependency cache., {default: false}]
  ask:
    - Run the pipeline for payments/ledger.
    - rebuild mobile/app on fix/login-crash w/o cache, DEBUG=1
    - Could someone kick off infra/images at tag v3.2.0 with REGION set to eu-west and PUSH set to true? Thanks!
  several:
    - Build core/sdk on release-1.8, release-1.9 and main.
    - Trigger docs/site on preview, and do a clean uncached build of web/shop on develop.
- name: rollbackRelease
  description: Return a service to an earlier release. Without a version, the release before the current one is used.
  required:
    service: [string, The service's name in the registry.]
    environment: [string, The environment to change., {enum: [dev, staging, production]}]
  optional:
    version: [string, 'The semantic version to restore, without a leading ''v''.']
    dryRun: [boolean, Show the plan without applying it., {default: false}]
  ask:
    - Roll auth-gateway in production back to v2.14.3.
    - "[ALERT] env=staging svc=pricing 5xx=38% since deploy\nundo that deploy"
    - What would happen if we reverted notifier on dev? Don't actually do it.
  several:
    - Put mailer back on 1.9.0 in both staging and production.
    - prod is broken, revert cart to 4.1.7 and inventory to whatever it was before
- name: logs_query
  description: Search the central log store. The text filter is matched literally against the message field.
  required:
    service: [string, The service that wrote the logs.]
  optional:
    contains: [string, Text that the message must contain.]
    level: [string, The lowest severity to return., {enum: [DEBUG, INFO, WARN, ERROR], default: INFO}]
    since: [string, 'How far back to look: a number followed by m, h or d, e.g. ''90m''.', {default: 1h}]
    limit: [integer, The most lines to return., {default: 100}]
  ask:
    - Show errors from billing-worker over the last three days.
    - "2025-06-02T11:04:19Z ERROR [uploader] connection reset by peer req=9f3c\nfind every uploader line with that req id, past 24h, debug included"
    - 查一下 order-service 最近30分钟包含 "timeout" 的日志，最多20条。
  several:
    - Grep gateway, sessions and profile for "token expired" in the past 6 hours.
    - From scheduler I want the last 10 errors this week (7 days), and also any lines in the last 15 minutes mentioning "lock".
- name: createAlertRule
  description: Create a monitoring rule that fires when a metric stays beyond a threshold.
  required:
    metric: [string, The metric's dotted name.]
    operator: [string, The comparison to apply., {enum: ['>', '>=', <, <=]}]
    threshold: [number, The value to compare with. Ratios are given from 0 to 1.]
  optional:
    forSeconds: [integer, How long the condition must hold., {default: 60}]
    severity: [string, How the alert is routed., {enum: [info, warning, page], default: warning}]
  ask:
    - Alert when disk.used_ratio is above 85% for ten minutes.
    - page us if queue.consumers drops under 1
    - I'd like a purely informational alert for api.latency_ms reaching 750 or more for half a minute.
  several:
    - For cpu.busy_ratio, warn over 70% and page over 95%.
    - Warn if fridge.temp_c goes below 2 or above 8 for five minutes.
- name: dns.upsertRecord
  description: Create or replace a DNS record in a hosted zone. Changes can take up to the previous TTL to be seen.
  required:
    zone: [string, The zone's domain name.]
    host: [string, The name within the zone; '@' for the apex.]
    type: [string, The record type., {enum: [A, AAAA, CNAME, TXT, MX]}]
    value: [string, The record's data.]
  optional:
    ttl: [integer, Time to live in seconds., {default: 3600}]
  ask:
    - Point shop.example.com at 203.0.113.40.
    - "txt on the root of example.org: \"site-verify=k29dm4\", ttl 5 min"
    - In example.net, make docs an alias of pages.example.com and cache it for a day.
  several:
    - Give api.example.com the addresses 198.51.100.7 and 2001:db8::7.
    - www, blog and help in example.org should all be CNAMEs for edge.example.net
- name: provisionInstance
  description: Launch a virtual machine. Billing starts once the machine is running and is per second.
  required:
    name: [string, 'The host name: lower-case letters, digits and hyphens.']
    region: [string, Where to run the machine., {enum: [us-east, us-west, eu-central, ap-south]}]
  optional:
    vcpus: [integer, The number of virtual CPUs., {default: 2}]
    memoryMb: [integer, Memory in mebibytes., {default: 4096}]
    image: [string, The operating system image., {default: debian-12}]
    preemptible: [boolean, Use cheaper capacity that may be reclaimed., {default: false}]
    labels: [object, Key-value labels for cost reports.]
  ask:
    - Create build-07 in eu-central with 8 CPUs and 16 GB of memory.
    - cheap spot box called scratch, us west, image ubuntu-24.04, label team=ml
    - Spin up a 4-core VM named reports-db.
  several:
    - Launch edge-1 in us-east, edge-2 in eu-central and edge-3 in ap-south, all with defaults.
    - In us-east I need app-a with 4 vCPUs and 8 GiB, and cache-a with 2 vCPUs and 32 GiB.
- name: storage_presign_url
  description: Create a temporary link to one object in a bucket. Anyone holding the link can use it until it expires.
  required:
    bucket: [string, The bucket's name.]
    key: [string, 'The object''s path within the bucket, without a leading slash.']
  optional:
    method: [string, 'GET to download, PUT to upload.', {enum: [GET, PUT], default: GET}]
    expires_in: [integer, The link's lifetime in seconds., {default: 900}]
  ask:
    - Make a two-hour download link for reports/q3.pdf in finance-share.
    - vendor needs to upload to s3://intake/acme/batch_14.zip, give them a day
    - temp link for logo.svg, brand-assets bucket
  several:
    - I need links to raw/a.wav, raw/b.wav and raw/c.wav in podcast, each valid for an hour.
    - Give me both an upload and a download URL for tmp/test.bin in sandbox.
- name: sendHttpProbe
  description: Send one HTTP request to an endpoint and report the status, timing and body.
  required:
    url: [string, 'The absolute URL, without a query string.', {format: uri}]
  optional:
    method: [string, The HTTP verb., {enum: [GET, HEAD, POST, PUT, DELETE], default: GET}]
    query: [object, Query parameters as a map.]
    headers: [object, Request headers as a map.]
    jsonBody: [object, A body to send as JSON.]
    timeoutMs: [integer, How long to wait for a reply., {default: 5000}]
  ask:
    - Is https://status.example.com/health responding? Give up after 2 seconds.
    - "curl -X POST https://api.example.org/v1/notes -H 'X-Trace: abc' -d '{\"title\":\"hi\",\"pinned\":true}'\nrun this for me"
    - fetch https://example.net/search?q=otters&page=3
  several:
    - Send HEAD requests to https://eu.example.com and https://us.example.com.
    - "Call https://api.example.com/items with status=open, then with status=closed, both with Accept: text/csv."
- name: featureFlag_update
  description: Turn a feature flag on or off, optionally for only a share of users.
  required:
    flag_key: [string, The flag's key in snake_case.]
    enabled: [boolean, The new state.]
  optional:
    rollout: [number, 'The share of users who get the feature, from 0.0 to 1.0.', {default: 1.0}]
    env: [string, The environment., {enum: [test, beta, live], default: test}]
    countries: [array, Restrict to these two-letter country codes., {items: {type: string}}]
  ask:
    - Turn on new_checkout for 15% of live users.
    - kill smart_replies in live NOW
    - Let's try one_tap_pay in beta, just for Canada and New Zealand.
  several:
    - Enable dark_theme in test and beta.
    - On live, switch off legacy_nav and switch on nav_v2 for half of users.
- name: repoOpenMergeRequest
  description: Open a merge request from one branch into another and notify the reviewers.
  required:
    repository: [string, The repository's name.]
    sourceBranch: [string, The branch with the changes.]
    title: [string, The title of the request.]
  optional:
    targetBranch: [string, The branch to merge into., {default: main}]
    reviewers: [array, 'User names, without the ''@''.', {items: {type: string}}]
    draft: [boolean, Mark as not ready for review., {default: false}]
  ask:
    - Open an MR in atlas from feat/csv-export titled "Add CSV export", with @noor and @felix reviewing.
    - wip mr, repo tern, spike/wasm into develop, call it Try wasm build
    - make a merge request in orbit called "Fix typo"
  several:
    - In kiln, propose hotfix/null-date into both main and release-4, titled "Handle empty dates".
    - The branch chore/node-22 is ready in web, admin and cli. Open "Move to Node 22" in each.
- name: tracker.searchIssues
  description: Search a project's issues. All filters are combined with AND.
  required:
    projectKey: [string, The project's short key in capitals.]
  optional:
    status: [string, The workflow state., {enum: [Open, In Progress, Blocked, Done]}]
    assignee: [string, 'A user name, or ''unassigned''.']
    labels: [array, Labels that must all be present., {items: {type: string}}]
    updatedAfter: [string, 'Only issues changed after this date, as YYYY/MM/DD.']
  ask:
    - What's blocked in PAY?
    - open ios issues nobody's picked up, labelled crash and regression
    - For her review I need everything dkim finished in OPS since 1 July 2025.
  several:
    - Show what's in progress in WEB for asha, for bruno and for chen.
    - List issues labelled security in both CORE and EDGE.
- name: db_select_rows
  description: Read rows from one table of the reporting database. The connection is read-only.
  required:
    table: [string, The table's name.]
  optional:
    columns: [array, The columns to return; all if left out., {items: {type: string}}]
    filters: [array, Conditions that must all hold., {items: {type: object, properties: {column: {type: string}, op: {type: string, enum: [eq, ne, gt, lt, like]}, value: {type: string}}}}]
    order_by: [string, 'A column to sort by, with a ''-'' prefix for descending order.']
    limit: [integer, The most rows to return., {default: 50}]
  ask:
    - Get name and email from members where city is Leeds.
    - SELECT id, total FROM invoices WHERE total > 900 AND state <> 'paid' ORDER BY total DESC LIMIT 5
    - show me the 10 newest rows in signups by created_at
  several:
    - Give me three sample rows from each of vendors, contracts and sites.
    - From sensors, list the ids with battery below 20, and separately the ids whose status is offline.
- name: createIndex
  description: Build an index on a database table. Concurrent builds take longer but do not block writes.
  required:
    tableName: [string, 'The table, optionally with its schema.']
    columns: [array, The indexed columns in order., {items: {type: string}}]
  optional:
    unique: [boolean, Reject duplicate values., {default: false}]
    method: [string, The index structure., {enum: [btree, hash, gin, brin], default: btree}]
    concurrently: [boolean, Build without locking the table., {default: false}]
  ask:
    - Add a unique index on tenant_id and slug in pages.
    - "Seq Scan on events (cost=0.00..918233.10)\n  Filter: (device_id = 4471)\nindex that column, and dont lock the table"
    - Crea un índice gin sobre la columna etiquetas de la tabla articulos.
  several:
    - Index orders on customer_id, and separately on placed_at using brin.
    - users.email and teams.handle both need unique indexes, built concurrently
- name: backup.restoreSnapshot
  description: Restore a database snapshot into a new instance. The source instance is not touched.
  required:
    snapshot_id: [string, 'The snapshot''s id, e.g. ''snap-0a1b''.']
    target_name: [string, The name of the new instance.]
  optional:
    tables: [array, Restore only these tables., {items: {type: string}}]
    mask_personal_data: [boolean, Replace names and emails with fake values., {default: false}]
  ask:
    - Restore snap-7c2e as orders-recovery.
    - The contractors need something to test on. Use snap-91ff, call it vendor-qa, and scrub the personal data.
    - oops dropped coupons and coupon_uses. get just those from snap-d004 into rescue1
  several:
    - Restore snap-11aa as before-migration and snap-11ab as after-migration.
    - Make masked copies of snap-5e60 named train-a, train-b and train-c.
- name: cacheEvict
  description: Remove keys from the shared cache by glob pattern.
  required:
    pattern: [string, 'The pattern to match, e.g. ''user:*''.']
  optional:
    db: [integer, The logical database number., {default: 0}]
    countOnly: [boolean, Count the matches without deleting., {default: false}]
  ask:
    - Clear every key that starts with "price:".
    - how many session:* keys in db 3? dont delete
    - evict exactly homepage:v2:en
  several:
    - Flush menu:* from databases 1 and 2.
    - Customer 8841 sees stale data, so drop cart:8841, profile:8841 and recs:8841:*.
- name: run_terminal
  description: Run one command line in the user's POSIX shell and return its output. Send independent commands as separate calls.
  required:
    command: [string, The exact command line.]
  optional:
    cwd: [string, The directory to run in., {default: .}]
    timeout: [integer, Seconds before the command is stopped., {default: 60}]
  ask:
    - How much disk space is free? Human-readable, please.
    - run make test in /srv/app, give it 10 min
    - 현재 폴더에 있는 파일을 숨김 파일까지 전부 보여줘.
  several:
    - Tell me which versions of node, python3 and git are installed.
    - git status in ~/code/api and in ~/code/ui
- name: winAgent.controlService
  description: Start, stop or restart a Windows service on a managed computer.
  required:
    computer: [string, The computer's NetBIOS name.]
    serviceName: [string, 'The service''s short name, e.g. ''W32Time''.']
    action: [string, What to do., {enum: [start, stop, restart]}]
  optional:
    force: [boolean, Also stop services that depend on it., {default: false}]
  ask:
    - Restart the Spooler service on FRONTDESK-02.
    - "Event 7034: The BITS service terminated unexpectedly. Computer: LAB-PC9\nbring it back up"
    - force stop wuauserv on her laptop
  several:
    - Bounce W3SVC on WEB01, WEB02 and WEB03.
    - On KIOSK-4 stop WSearch and start Audiosrv.
- name: fs_find_files
  description: Search a directory tree for files by name, size and age.
  required:
    root: [string, The directory to start from.]
  optional:
    glob: [string, A file name pattern., {default: '*'}]
    min_size_mb: [number, Only files at least this large.]
    older_than_days: [integer, Only files last changed more than this many days ago.]
    recursive: [boolean, Look in subdirectories., {default: true}]
  ask:
    - Find all the PDFs under /home/ana/Documents.
    - whats over 500mb in D:\Videos and hasnt been touched in a year
    - List the .tmp files directly in /var/cache, not in its subfolders.
  several:
    - Look for *.log older than two weeks in /var/log and in /opt/app/logs.
    - In ~/Pictures find the .heic, the .cr2 and the .png files, as three lists.
- name: cronCreateJob
  description: Register a command to run on a schedule on the job server.
  required:
    schedule: [string, A five-field cron expression.]
    command: [string, The command to run.]
  optional:
    timezone: [string, The IANA zone in which the schedule is read., {default: UTC}]
    retries: [integer, Attempts after a failure., {default: 0}]
  ask:
    - Run /opt/bin/rotate.sh every night at 2:30.
    - python sync.py every 15 mins, retry twice
    - Please have ./send_digest go out at 8 am on weekdays, Singapore time.
  several:
    - Schedule "backup --full" on Sundays at midnight and "backup --incremental" at the top of every hour.
    - Run report.sh at 9 on the first of the month, once for Europe/London and once for America/Chicago.
- name: iamGrantRole
  description: Give a user a role on one resource. Temporary grants are removed automatically and all grants are audited.
  required:
    principal: [string, The user's email address.]
    resource: [string, The resource's path.]
    role: [string, The role to grant., {enum: [viewer, commenter, editor, admin]}]
  optional:
    expiresInHours: [integer, Remove the grant after this long; permanent if left out.]
    justification: [string, The reason recorded in the audit log.]
  ask:
    - Let pia@example.com edit projects/harbor.
    - "auditor max@example.org needs read only on finance/2025 for 3 days, reason: annual audit"
    - Make oncall@example.net an admin of clusters/main for the next four hours because of INC-2291.
  several:
    - New starters ava@example.com and ben@example.com should both be able to view wiki/engineering.
    - Give sol@example.org editor on design/icons and commenter on design/brand.
- name: checkCertificate
  description: Inspect the TLS certificate served by a host and report its issuer and expiry.
  required:
    hostname: [string, 'The host name alone, with no scheme or path.']
  optional:
    port: [integer, The TCP port., {default: 443}]
    includeChain: [boolean, Also return the intermediate certificates., {default: false}]
  ask:
    - When does the certificate for https://portal.example.com/login expire?
    - "x509: certificate signed by unknown authority (mq.example.net:5671) - show me the full chain"
    - cert check example.org
  several:
    - Check mail.example.com on ports 465 and 993.
    - Are the certs on a.example.org, b.example.org and c.example.org still valid?
- name: packageAdvisories
  description: List known vulnerabilities that affect one version of an open-source package.
  required:
    ecosystem: [string, The package's registry., {enum: [npm, pypi, maven, crates, go]}]
    package: [string, The package's name.]
    version: [string, The exact version.]
  optional:
    minSeverity: [string, Hide advisories below this level., {enum: [low, medium, high, critical], default: low}]
  ask:
    - Are there any advisories for the Python package jinja2 2.11.2?
    - "\"minimist\": \"1.2.0\" is in our package.json, anything high or worse?"
    - is the tokio crate we use vulnerable
  several:
    - "audit these\nurllib3==1.26.4\npillow==9.0.0\npyyaml==5.3"
    - Compare critical advisories for npm's axios at 0.21.0 and 1.6.0.
- name: queue.publishMessage
  description: Publish one JSON message to a topic on the event bus.
  required:
    topic: [string, The topic's name.]
    payload: [object, The message body.]
  optional:
    partitionKey: [string, Messages with the same key keep their order.]
    delaySeconds: [integer, Hold the message this long before delivery., {default: 0}]
  ask:
    - "Publish {\"orderId\": 5512, \"state\": \"packed\"} to orders.updated."
    - send user_id 77 and plan pro to billing.changed in 5 minutes, key u77
    - Put an empty object on the heartbeat topic.
  several:
    - "Send {\"ping\": true} to both jobs.fast and jobs.slow."
    - "replay to stock.low:\n{\"sku\":\"A1\",\"left\":2}\n{\"sku\":\"B9\",\"left\":0}"
- name: ml_launch_training
  description: Queue a training run for a model on a registered data set.
  required:
    dataset: [string, The data set's registered name.]
    architecture: [string, The model family., {enum: [logistic, random_forest, gradient_boosting, mlp]}]
  optional:
    hyperparameters: [object, Settings that override the defaults., {properties: {learning_rate: {type: number, description: The step size.}, epochs: {type: integer, description: Passes over the data.}, max_depth: {type: integer, description: The deepest tree allowed.}}}]
    validation_split: [number, The fraction held out., {default: 0.2}]
    seed: [integer, The random seed., {default: 0}]
  ask:
    - Train a random forest on churn_2025 with a maximum depth of 12.
    - mlp on digits-small, lr 3e-4, 40 epochs, hold out 10%
    - Could we get a plain logistic baseline on loan_defaults? Seed 7.
  several:
    - Run gradient boosting on clicks_v3 with learning rates 0.01, 0.05 and 0.3.
    - Try logistic and mlp on tickets_en, both with a 25% validation split.
- name: analyticsRunReport
  description: Aggregate web analytics over a date range, optionally broken down by one dimension.
  required:
    metrics: [array, The figures to compute., {items: {type: string, enum: [visits, users, bounce_rate, revenue, conversions]}}]
    dateRange: [object, The inclusive period., {properties: {from: {type: string, description: 'First day, YYYY-MM-DD.'}, to: {type: string, description: 'Last day, YYYY-MM-DD.'}}}]
  optional:
    groupBy: [string, The dimension for the rows., {enum: [day, country, device, campaign]}]
    excludeInternal: [boolean, Leave out staff traffic., {default: true}]
  ask:
    - Show visits and revenue by country for March 2025.
    - bounce rate per device, 2024 whole year, include staff
    - The boss wants daily conversions from November 28 to December 2, 2025 before lunch. Help!
  several:
    - Get users for Q1 2024 and for Q1 2025.
    - For June 2025, break revenue down by campaign, and in another report by device.
- name: sheetWriteRange
  description: Write values into a spreadsheet, starting at a cell and filling right and down.
  required:
    workbook: [string, The workbook's name.]
    startCell: [string, The top-left cell in A1 notation.]
    values: [array, 'The rows of values to write, as text.', {items: {type: array, items: {type: string}}}]
  optional:
    tab: [string, The worksheet., {default: Sheet1}]
  ask:
    - In Budget, put the headers Item, Cost and Owner in the first row, starting at A1.
    - "Roster workbook, tab June, from B2 going down: Ali, Bea, Cal"
    - set D14 in Sales2025 to =SUM(D2:D13)
  several:
    - Write "DRAFT" in A1 of the North, South and West tabs of Forecast.
    - In Inventory, put 40 in C7 and "reorder" in F12.
- name: renderChart
  description: Draw a chart from labelled values and return it as an image.
  required:
    kind: [string, The chart type., {enum: [bar, line, pie, area]}]
    labels: [array, The category labels., {items: {type: string}}]
    values: [array, One number for each label., {items: {type: number}}]
  optional:
    title: [string, The heading above the chart.]
    logScale: [boolean, Use a logarithmic value axis., {default: false}]
  ask:
    - Make a pie chart of rent 1200, food 450 and travel 180.
    - "line graph, log axis: 2021 300, 2022 4k, 2023 52k, 2024 610k. title Users"
    - "Faça um gráfico de barras com o título \"Vendas\": janeiro 32, fevereiro 41, março 27."
  several:
    - Plot Mon 5, Tue 9, Wed 4 as a bar chart and as a line chart.
    - "I need two pies: \"Staff\" with office 60 and remote 40, and \"Sites\" with owned 3 and leased 11."
- name: setLightState
  description: Control the smart lights in one room. Settings that are left out keep their present value.
  required:
    room: [string, 'The room''s name as set in the app, in lower case.']
    "on": [boolean, Whether the lights should be on.]
  optional:
    brightness: [integer, Brightness from 1 to 100.]
    color: [string, A hex colour such as '#FFAA00'.]
    fadeSeconds: [integer, How long the change takes., {default: 0}]
  ask:
    - Dim the living room to 30 percent.
    - nursery lights off slowly, like over 2 minutes
    - Bật đèn phòng bếp (kitchen) sáng tối đa giúp tôi.
  several:
    - Turn off the garage, the porch and the hallway.
    - "Movie time: den pure blue at 10%, and kitchen off."
- name: Thermostat_1_SetSchedule
  description: Set the target temperature of a heating zone from a time of day onward.
  required:
    zone: [string, The heating zone., {enum: [upstairs, downstairs, basement, office]}]
    target: [number, The target temperature.]
    from_time: [string, 'The start, in 24-hour ''HH:MM'' format.']
  optional:
    unit: [string, The temperature scale., {enum: [C, F], default: C}]
    days: [array, The days on which it applies; every day if left out., {items: {type: string, enum: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]}}]
  ask:
    - Have the office at 20.5 from 8 am on weekdays.
    - upstairs 64F from 10:30pm
    - make the basement warmer from 6 in the evening
  several:
    - Downstairs should be 21 from 6:30, 17 from 9:00 and 22 from 17:00.
    - On weekends set both upstairs and downstairs to 70 Fahrenheit from nine in the morning.
- name: vacuum.startCleaning
  description: Send the robot vacuum out. With no rooms given, it cleans the whole floor.
  required: {}
  optional:
    rooms: [array, 'The rooms to clean, in order.', {items: {type: string}}]
    suction: [string, The fan power., {enum: [quiet, normal, turbo], default: normal}]
    mop: [boolean, Mop as well as vacuum., {default: false}]
    passes: [integer, How many times to cover each room., {default: 1}]
  ask:
    - Start the vacuum.
    - dog tracked mud thru the hall and kitchen, full power + mop, go over it twice
    - 아기가 자고 있으니까 조용한 모드로 거실만 청소해 줘.
  several:
    - Do the study quietly, then the dining room on turbo.
    - One job to mop the bathroom, and another for the bedroom with three passes and no mopping.
- name: lockCreateGuestCode
  description: Create a temporary keypad code for a smart lock. The code is generated by the lock and sent to the owner.
  required:
    door: [string, The lock to program., {enum: [front, back, garage, side_gate]}]
    guestName: [string, Who the code is for.]
  optional:
    validHours: [integer, How long the code works., {default: 24}]
    singleUse: [boolean, Disable the code after one entry., {default: false}]
  ask:
    - Make a front door code for Rosa that lasts a week.
    - one time garage code for Courier
    - My brother Emil is feeding the fish for the next three days and will use the back door. Can he have a code?
  several:
    - Gardener needs the side gate and the garage for 5 hours.
    - Give Nina, Oscar and Pat their own front door codes for 48 hours.
- name: washer_start_cycle
  description: Start or schedule a programme on the connected washing machine.
  required:
    programme: [string, The wash programme., {enum: [cotton, synthetics, wool, quick, eco]}]
  optional:
    temperature: [integer, Water temperature in Celsius., {enum: [20, 30, 40, 60, 90], default: 40}]
    spin_rpm: [integer, The spin speed., {default: 1200}]
    delay_minutes: [integer, Wait this long before starting., {default: 0}]
    machine_id: [string, 'Which machine, if there are several.', {default: main}]
  ask:
    - Wash the towels on cotton at 60.
    - wool, 20 degrees, 600 spin, start in 3 hrs
    - Tolong jalankan mesin cuci mode cepat, suhu 30 derajat.
  several:
    - Start eco on machine W1 and quick at 30 on machine W2.
    - Run cotton at 90 on L1, L2 and L3, half an hour from now.
- name: irrigationRunZone
  description: Water one garden zone for a set time.
  required:
    zone: [integer, 'The valve number, from 1 to 12.']
    minutes: [integer, How long to water.]
  optional:
    skipIfRain: [boolean, Cancel if rain is forecast within six hours., {default: true}]
  ask:
    - Water zone 4 for twenty minutes.
    - just seeded zone 9, give it 1/4 hr even if its going to rain
    - turn the sprinklers on in zone 2
  several:
    - Run zones 1 to 3 for 12 minutes each.
    - The roses on valve 5 need ten minutes and the lawn on valve 8 needs an hour.
- name: speaker.playMedia
  description: Play music, radio or a podcast on a speaker in the home.
  required:
    query: [string, 'The title, artist or station to look for.']
  optional:
    mediaType: [string, What kind of thing the query names., {enum: [track, album, artist, playlist, station, podcast], default: track}]
    device: [string, The speaker's name., {default: Living Room}]
    volume: [integer, The volume from 0 to 100.]
    shuffle: [boolean, Play in random order., {default: false}]
  ask:
    - Play the album Blue Train in the Kitchen.
    - shuffle some nina simone, volume 25
    - Pon la emisora Radio 3 en el altavoz Terraza.
  several:
    - Put the Lullabies playlist on in the Nursery at 10 and the podcast Slow History on in the Study.
    - play Harvest Moon on Patio and Garage speakers
- name: Streaming_2_BrowseTitles
  description: Browse films and series available to stream, filtered by genre and other preferences.
  required:
    genre: [string, The genre., {enum: [Comedy, Thriller, Documentary, Animation, Romance, Western, Sci-fi]}]
  optional:
    format: [string, 'Films, series or either.', {enum: [film, series, dontcare], default: dontcare}]
    max_runtime: [integer, 'The longest film or episode, in minutes.']
    subtitles: [string, A language in which subtitles must be available.]
    decade: [integer, 'The first year of the decade of release, e.g. 1980.']
  ask:
    - Find me a western film from the sixties.
    - long day. want something funny, a series, half hour episodes tops
    - My mother-in-law is visiting and likes documentaries, but she needs Polish subtitles. What is there?
  several:
    - We can't agree. Show thriller films and romance films, both under two hours.
    - What sci-fi do you have from the 70s, the 80s and the 90s?
- name: Concerts_3_HoldTickets
  description: Hold tickets for a live show for fifteen minutes while the buyer pays.
  required:
    performer: [string, The act's name.]
    city: [string, 'The city of the show as ''City, State'', such as ''Omaha, NE''.']
    show_date: [string, The date in the format 'YYYY-MM-DD'.]
    tickets: [integer, 'How many tickets to hold, from 1 to 8.']
  optional:
    section: [string, The part of the venue., {enum: [floor, stalls, balcony, accessible], default: stalls}]
  ask:
    - Hold two balcony seats for The Paper Foxes in Nashville on May 30, 2026.
    - 4 floor tix, Marlo Vance, atlanta, halloween 2025
    - I want three tickets for Glass Orchard in Portland, Oregon.
  several:
    - Hold a pair for Juno Reed in Boston on 6 March 2026 and another pair in Providence the night after.
    - For the Delta Strings in Memphis on 2026-02-14 we need five in the stalls and one accessible place.
- name: transcodeVideo
  description: Convert a video file to another container or size. The original is kept.
  required:
    inputPath: [string, The path of the source file.]
    container: [string, The output container., {enum: [mp4, webm, mov, gif]}]
  optional:
    height: [integer, The output height in pixels; unchanged if left out.]
    trim: [object, The part to keep., {properties: {startSeconds: {type: number, description: Where to begin.}, endSeconds: {type: number, description: Where to stop.}}}]
    stripAudio: [boolean, Remove the sound., {default: false}]
  ask:
    - Convert clips/demo.mov to a 720p mp4.
    - gif of cat.mp4 from 1:05 to 1:12
    - Our landing page needs /media/hero.avi as a silent webm.
  several:
    - Make 480p, 1080p and 2160p mp4 versions of master.mkv.
    - From talk.mov, cut the first 30 seconds as webm, and minutes 10 to 12 as mp4.
- name: generateArtwork
  description: Generate images from a text description.
  required:
    prompt: [string, What the image should show.]
  optional:
    style: [string, The visual style., {enum: [photo, watercolor, pixel_art, line_drawing, 3d], default: photo}]
    aspectRatio: [string, Width to height., {enum: ['1:1', '16:9', '9:16', '4:3'], default: '1:1'}]
    count: [integer, The number of variations., {default: 1}]
    negativePrompt: [string, Things to keep out of the image.]
  ask:
    - Paint a watercolor of a lighthouse in fog.
    - 4 phone wallpapers, pixel art, night market in the rain, no people
    - 画一张宽屏16:9的线条画：竹林里喝茶的熊猫。
  several:
    - I want "a fox reading a map" as a photo and as a 3D render.
    - For my flashcards, make line drawings of an anchor, a teapot and a kite, one image each.
- name: speechSynthesize
  description: Turn text into spoken audio and return a link to the file.
  required:
    text: [string, The exact words to speak.]
  optional:
    voice: [string, The voice to use., {enum: [amber, basil, coral, dune], default: amber}]
    speed: [number, 'The rate, where 1.0 is normal.', {default: 1.0}]
    audioFormat: [string, The file type., {enum: [mp3, wav, ogg], default: mp3}]
  ask:
    - Say "The library closes in ten minutes" in the basil voice.
    - "tts at half speed, wav: She sells sea shells."
    - "For our phone line, please record: Thanks for calling. We're closed until Monday."
  several:
    - Let me hear "Welcome aboard" in coral and in dune.
    - Make ogg files for "Level up!", "Game over" and "New record", all at 1.2x.
- name: localizeString
  description: Translate a piece of interface or marketing text, keeping placeholders such as {name} intact.
  required:
    text: [string, The source text.]
    targetLocale: [string, 'A BCP 47 tag with a region, e.g. ''fr-CA''.']
  optional:
    formality: [string, The register to use., {enum: [default, formal, informal], default: default}]
    maxLength: [integer, The most characters the translation may have.]
  ask:
    - Translate "Your basket is empty" into Brazilian Portuguese.
    - "\"Hi {name}, ready to go?\" -> german (germany), use du, 30 chars max"
    - Can you localize "Save changes" for our new market?
  several:
    - I need "Try it free" for Japan, South Korea and Mexico.
    - Put "Sign in" and "Forgot your password?" into formal French for France.
- name: redactText
  description: Find personal information in a text and hide it.
  required:
    content: [string, The text to clean.]
  optional:
    entities: [array, The kinds of information to hide; all kinds if left out., {items: {type: string, enum: [NAME, EMAIL, PHONE, ADDRESS, DATE]}}]
    replacement: [string, How to hide each match., {enum: [label, asterisks, remove], default: label}]
  ask:
    - "Anonymise this: \"Call Greta Olsen on 555-0142 about the lease.\""
    - "star out only the email: user kim@example.com failed login 3 times"
    - Remove the names and dates altogether from "Seen by Dr Patel on 4 May, with her son Arun."
  several:
    - Redact "Tom lives at 4 Elm Row" and "Write to eve@example.org" separately.
    - Show "Ring Joy on 555-0199" with labels and with asterisks so I can pick one.
- name: ocr.extractDocument
  description: Read a scanned document and return its text or structured fields.
  required:
    file_id: [string, The id returned when the file was uploaded.]
  optional:
    document_type: [string, The layout to expect., {enum: [invoice, receipt, contract, generic], default: generic}]
    pages: [string, 'The pages to read, such as ''1-3,7''; all if left out.']
    languages: [array, ISO 639-1 codes of the languages in the document., {items: {type: string}, default: [en]}]
  ask:
    - Pull the fields out of invoice f_20931.
    - "{\"upload\":\"ok\",\"id\":\"f_aa72\",\"pages\":40} its a contract in dutch and french, only need pages 2 thru 5"
    - what does scan f_0007 say on page nine
  several:
    - Read receipts f_311, f_312 and f_313.
    - f_88b has an invoice on page 1 and a contract on pages 2 to 6. Extract each accordingly.
- name: chatPostMessage
  description: Post a message to a team chat channel as the user.
  required:
    channel: [string, 'The channel''s name, without the ''#''.']
    text: [string, The message.]
  optional:
    threadId: [string, Reply within this thread.]
    silent: [boolean, Do not notify members., {default: false}]
  ask:
    - "Tell #general \"Cake in the kitchen at 3\"."
    - reply "fixed, thanks" to thread 1718.0042 in bugs, no pings
    - Would you mind posting in design-crit that I'm running ten minutes late?
  several:
    - Post "Deploy freeze starts Friday" in backend, frontend and qa.
    - Say "Welcome, Yara!" in team, and quietly put "Laptop for Yara is ready" in it-requests.
- name: mailboxSearch
  description: Search the user's email. With no arguments, returns the newest messages in the inbox.
  required: {}
  optional:
    sender: [string, The sender's name or address.]
    keywords: [string, Words in the subject or body.]
    folder: [string, Where to look., {enum: [inbox, sent, archive, spam], default: inbox}]
    unreadOnly: [boolean, Only messages not yet read., {default: false}]
    hasAttachment: [boolean, Only messages with a file attached., {default: false}]
    before: [string, 'Only messages before this date, YYYY-MM-DD.']
  ask:
    - Anything unread?
    - Marcus sent me a floor plan as an attachment some time before June 2024, and I'm sure I archived it.
    - Regarde dans les spams si j'ai reçu un message de billing@example.com.
  several:
    - look for "boarding pass" in inbox and spam
    - Do I have unread mail from Leila, from Hugo or from payroll?
- name: reminders_add
  description: Add an item to one of the user's reminder lists, optionally with a due time.
  required:
    title: [string, What to be reminded of.]
  optional:
    due: [string, 'The due time as ''YYYY-MM-DD HH:MM'', in local time.']
    list_name: [string, The list to add to., {default: Personal}]
    flagged: [boolean, Mark as important., {default: false}]
  ask:
    - Remind me to renew my passport on 1 February 2026 at 9 am. It's important.
    - add descale coffee machine to House list
    - It's 2025-09-18 14:00 now. In three hours remind me to call the vet.
  several:
    - Put oat milk, lemons and foil on my Groceries list as separate items.
    - Remind me to take the bins out at 8 pm on 6 and 13 October 2025.
- name: news.topStories
  description: Fetch recent news stories on a topic from licensed publishers.
  required:
    topic: [string, A few keywords.]
  optional:
    country: [string, 'The two-letter code of the edition, in lower case.', {default: us}]
    window: [string, How recent the stories must be., {enum: [hour, day, week, month], default: day}]
    excludeSources: [array, Publishers to leave out., {items: {type: string}}]
    max: [integer, The most stories to return., {default: 5}]
  ask:
    - What's the latest on the port strike?
    - 10 stories on heat pumps from the past month, irish edition, nothing from Daily Bugle
    - Tìm tin tức về giá cà phê trong tuần này, bản Việt Nam.
  several:
    - Catch me up on this week's news about fusion energy, coral reefs and chip exports.
    - How are the Indian and Australian editions covering the test series today?
- name: fitnessLogWorkout
  description: Record a finished workout in the user's training diary.
  required:
    activity: [string, The kind of exercise., {enum: [run, ride, swim, row, yoga, strength]}]
    durationMin: [integer, 'The time spent, in minutes.']
  optional:
    distanceKm: [number, The distance covered.]
    effort: [integer, Perceived effort from 1 to 10.]
    private: [boolean, Hide from followers., {default: false}]
  ask:
    - Log a 7.5 km run that took 42 minutes.
    - hour n a half lifting, brutal, 9/10. keep it off my feed
    - Add this morning's 1500 m swim.
  several:
    - Triathlon done! Swam 750 m in 16 minutes, cycled 20 km in 38 and ran 5 km in 27.
    - log 30 min yoga and 20 min on the rower (4.6k)
- name: pharmacyRefill
  description: Request a refill of an existing prescription. Prescriptions with no refills left are sent to the prescriber for approval.
  required:
    rxNumber: [string, 'The number on the label, digits only.']
    dateOfBirth: [string, The patient's date of birth as MM/DD/YYYY.]
  optional:
    supplyDays: [integer, How many days' supply., {enum: [30, 60, 90], default: 30}]
    delivery: [boolean, Post it rather than hold it for collection., {default: false}]
  ask:
    - Refill Rx 6604182, please. I was born on 9 August 1971.
    - RX# 220-9934 dob 1988-12-03 three months worth, mail it
    - Hello dear, I'm nearly out of my tablets. The bottle says 7741006.
  several:
    - My birthday is January 25, 1950. Refill 310045, 310046 and 318870.
    - Refill 55120 for me (born 4 March 1985) and 55987 for my son (born 19 June 2014), both delivered.
- name: courtDocketSearch
  description: Search the public dockets of state trial courts by party name. Sealed matters are never returned.
  required:
    partyName: [string, 'A company name, or a person as ''Last, First''.']
    state: [string, The two-letter state code.]
  optional:
    caseType: [string, The division of the court., {enum: [civil, probate, small_claims, tax, all], default: all}]
    filedYears: [array, Only cases filed in these years., {items: {type: integer}}]
    openOnly: [boolean, Leave out closed cases., {default: false}]
  ask:
    - Find open civil cases involving Redwater Paving LLC in Ohio.
    - probate for my late uncle Walter Grimsby, vermont, filed 2021 or 2022
    - Before I hire Apex Gutter Co, has anyone in Georgia taken them to small claims?
  several:
    - Search for Lumen Freight Inc in Texas, Oklahoma and Louisiana.
    - For due diligence in Delaware, pull tax cases for Corvid Holdings and civil cases for Corvid Labs.
- name: esign.sendEnvelope
  description: Send a document template out for electronic signature.
  required:
    templateId: [string, The template's id.]
    signers: [array, 'The people who must sign, in order.', {items: {type: object, properties: {name: {type: string, description: Full name.}, email: {type: string, description: Email address.}}}}]
  optional:
    sequential: [boolean, Each signer must wait for the one before., {default: false}]
    expiresInDays: [integer, Days until the request lapses., {default: 30}]
  ask:
    - Send tpl_nda to Farah Aziz, farah@example.com.
    - tpl_lease goes to Jon Pike <jon@example.org> first and only then to Sue Lam <sue@example.org>. give them two weeks
    - Our new hire is Mateo Ruiz (mateo@example.net). He should get tpl_offer with five days to sign.
  several:
    - Send tpl_contract and tpl_ip as separate envelopes to Wen Li, wen@example.com.
    - "Each volunteer signs their own tpl_waiver: Abe Cole abe@example.org, Dot Finn dot@example.org."
- name: gameServer_createLobby
  description: Create a multiplayer lobby and return its join code.
  required:
    mode: [string, The game mode., {enum: [deathmatch, capture_flag, co_op, race]}]
  optional:
    map: [string, The map's name., {default: random}]
    max_players: [integer, 'The size of the lobby, from 2 to 32.', {default: 8}]
    rules: [object, Optional house rules., {properties: {friendly_fire: {type: boolean, description: Team mates can hurt each other.}, time_limit: {type: integer, description: Round length in minutes.}, bots: {type: integer, description: Computer players to add.}}}]
    invite_only: [boolean, Hide the lobby from the public list., {default: false}]
  ask:
    - Set up a private co-op game for four.
    - ctf on Foundry 6v6 ff on 20 min rounds gogo
    - Cria uma sala de corrida no mapa Canyon para 10 jogadores, com 3 bots.
  several:
    - For the tournament, open invite-only 16-player deathmatch lobbies on Docks, Summit and Ruins.
    - make a race lobby for the kids w 2 bots and a deathmatch for 12 for us
- name: Utilities_1_SubmitReading
  description: Submit a meter reading for a household account so that the next bill is not estimated.
  required:
    account_number: [string, 'The ten-digit account number, keeping any leading zeros.']
    meter: [string, The meter that was read., {enum: [electricity, gas, water]}]
    reading: [integer, 'The figure shown, ignoring digits after the decimal point.']
  optional:
    read_on: [string, The date of the reading as DD/MM/YYYY; today if left out.]
    moving_out: [boolean, Whether this is a final reading., {default: false}]
  ask:
    - My gas meter shows 08812.4, account 0045519023.
    - We handed back the keys on March 31st 2026. The final electricity reading was 41,207 for account 7720014468.
    - Mi cuenta es 3300871245 y el contador de agua marca 1593.
  several:
    - "acct 1189004532: elec 22981, gas 6740, water 918"
    - I manage two flats. On 2 June 2025 the electricity read 15020 for 5000000117 and 9377 for 5000000124.
- name: adsCreateCampaign
  description: Create an advertising campaign. Campaigns start paused unless activate is true, and the budget is always per day, so divide a weekly or total figure before sending it.
  required:
    name: [string, The campaign's name as shown in reports.]
    dailyBudget: [number, 'The most to spend per day, in the account''s currency.']
  optional:
    objective: [string, What delivery is optimised for., {enum: [REACH, CLICKS, INSTALLS, SALES], default: CLICKS}]
    audience: [object, Who sees the adverts., {properties: {minAge: {type: integer, description: The youngest age.}, maxAge: {type: integer, description: The oldest age.}, countries: {type: array, items: {type: string}, description: Two-letter country codes.}}}]
    placements: [array, Where the adverts appear; everywhere if left out., {items: {type: string, enum: [feed, stories, search, video]}}]
    startDate: [string, 'The first day, YYYY-MM-DD.', {format: date}]
    frequencyCap: [integer, The most times one person sees an advert in a day., {default: 3}]
    activate: [boolean, Start delivering as soon as the adverts are approved., {default: false}]
  ask:
    - Create a campaign called Spring Bulbs with 45 a day, optimised for sales.
    - Hi, I run a small language school and have never done this before, so bear with me. We can afford 350 a week. I'd like to call it Evening Classes and reach as many people as possible aged 25 to 55 in Spain and Portugal, but nobody should see it more than once a day, because I find that annoying myself. Please don't switch it on yet.
    - name=AppPush budget=120/day goal=installs stories+video only, go live
  several:
    - We are testing two ideas from 2 March 2026. The first, Trail Young, gets 60 a day and targets 18 to 29 year olds in stories. The second, Trail Classic, gets 90 a day and targets 45 to 65 year olds in the feed and in search. Both should aim for sales and can be activated straight away.
    - Launch-DE, Launch-FR, Launch-IT, 30/day each, each aimed at its own country
- name: Movers_2_EstimateMove
  description: Estimate the price of a household move, including labour, the vehicle and fuel. Estimates for moves across a state line also include the mandatory basic insurance.
  required:
    from_city: [string, 'Where the move starts, in the format ''City, State'' with the state''s full name, e.g. ''Salem, Oregon''.']
    to_city: [string, 'Where the move ends, in the same format.']
    rooms: [integer, 'The number of furnished rooms, not counting bathrooms.']
  optional:
    move_month: [string, The month of the move as 'YYYY-MM'.]
    packing: [string, How much the crew packs., {enum: [none, fragile_only, full], default: none}]
    flights_of_stairs: [integer, Flights of stairs at both ends together., {default: 0}]
    special_items: [array, Items that need special handling., {items: {type: string, enum: [piano, safe, aquarium, pool_table]}}]
    storage_days: [integer, Days in storage between collection and delivery., {default: 0}]
  ask:
    - How much to move four rooms from Akron, OH to Erie, PA?
    - After thirty-one years my parents are finally leaving their house in Topeka to be near us in Little Rock. It's seven rooms, and Mom will not part with the piano. Neither of them can lift boxes any more, so the crew would have to pack everything. We're aiming for May 2026, and the new place won't be ready for two weeks, so it all has to be stored until then. What are we looking at?
    - 2 rooms, oakland to sacramento, 3 flights of stairs, fish tank
  several:
    - I have two job offers and want to factor in the cost of getting there. I live in Tampa with five rooms of furniture. One job is in Raleigh and starts in August 2026, and they would pay for full packing. The other is in Houston from October 2026, where I would only have the fragile things packed. Please estimate both moves.
    - Price three rooms from Provo, UT to Boulder, CO with no packing and with full packing.
- name: invoicing.createDraft
  description: Create a draft invoice for a customer. Totals and tax are computed by the server from the lines; the draft is not sent until it is finalised.
  required:
    customerRef: [string, 'The customer''s reference, ''C-'' followed by digits.']
    lines: [array, The things being charged for., {items: {type: object, properties: {label: {type: string, description: What was supplied.}, quantity: {type: number, description: Units or hours.}, unitPrice: {type: number, description: Price per unit before tax.}}}}]
  optional:
    currency: [string, The ISO 4217 code., {default: EUR}]
    taxRate: [number, 'The tax rate as a decimal, e.g. 0.2.', {default: 0}]
    terms: [string, When payment is due., {enum: [on_receipt, net_14, net_30, net_60], default: net_30}]
    purchaseOrder: [string, The customer's purchase order number.]
    memo: [string, A note printed at the foot of the invoice.]
  ask:
    - Invoice C-204 for 12.5 hours of consulting at 95 euros, plus 21% VAT.
    - "Forwarded from the client: \"Thanks for the lovely work on the garden. Please bill us for the 3 apple trees at £48 each and the two days of labour at £260 a day, and quote PO 7731-B or accounts will bounce it. We pay within two weeks.\" They're customer 918. Can you draft that?"
    - "C-77: 1x logo design 600 USD, due on receipt"
  several:
    - It's the end of the month, so retainers need to go out. C-11 owes one month of hosting at 80. C-12 owes the same plus three hours of support at 65. C-19 owes one annual licence at 1,400 and has sixty days to pay. All of them are charged 19 percent tax.
    - draft 20 chairs @ 35 for C-501 and 4 tables @ 210 for C-502, both in swiss francs
- name: kb_semantic_lookup
  description: Search the company's internal knowledge base for passages that answer a question. Use this for policies, product manuals and how-to guides; it does not search the public web.
  required:
    question: [string, 'The user''s question, as one self-contained sentence.']
  optional:
    collection: [string, The set of documents to search., {enum: [hr, it, legal, product, all], default: all}]
    top_k: [integer, The number of passages to return., {default: 4}]
    min_score: [number, 'Drop passages whose similarity is below this, from 0 to 1.', {default: 0.5}]
    include_archived: [boolean, Also search superseded documents., {default: false}]
    language: [string, The ISO 639-1 code of the documents., {default: en}]
  ask:
    - How do I set up the office printer on a Mac?
    - Sorry if this is the wrong place to ask. I started three weeks ago and my manager is away, and someone at lunch said that unused holiday doesn't carry over to next year, while someone else said five days do. Could you check what the HR documents actually say?
    - old warranty terms for the X200, incl archived docs, top 10
  several:
    - "Two things before my trip: what does HR say about the daily meal allowance, and what does IT say about taking a laptop abroad?"
    - Search both the legal and the product collections for how long we keep customer recordings.
- name: fleetListVehicles
  description: List the vehicles in the fleet with their last known position and state. All parameters are optional filters; results are paged with a cursor.
  required: {}
  optional:
    depot: [string, The three-letter depot code in capitals.]
    state: [string, The vehicle's present state., {enum: [moving, idle, parked, in_service, offline]}]
    fuelBelow: [number, 'Only vehicles with less than this fraction of fuel or charge, from 0 to 1.']
    powertrain: [string, The kind of engine., {enum: [diesel, petrol, electric, any], default: any}]
    refrigerated: [boolean, 'Only vehicles with, or only without, a chilled body.']
    sort: [string, The field to sort by., {enum: [plate, odometer, last_seen], default: plate}]
    pageSize: [integer, Vehicles per page., {default: 25}]
    cursor: [string, The nextCursor value of the previous page.]
  ask:
    - List all our vehicles.
    - which electric vans at mcr are under 20% charge
    - last response ended with {"count":25,"nextCursor":"eyJwIjoyfQ"} - get the next page
  several:
    - A chilled lorry has broken down with a full load of yoghurt and I have about an hour to find a replacement. The nearest depots are LDS and SHF. Show me which refrigerated vehicles are parked at each of them.
    - At BRS, show the offline vehicles and the ones in service, both sorted by when last seen.
- name: lms.publishQuiz
  description: Publish a quiz from the question bank to one class. Students are notified when it opens, and late attempts are refused.
  required:
    classCode: [string, 'The class code, e.g. ''BIO-9A''.']
    topic: [string, The question bank topic to draw on.]
  optional:
    questionCount: [integer, How many questions to draw., {default: 10}]
    difficulty: [string, The level of the questions., {enum: [foundation, standard, stretch, mixed], default: mixed}]
    timeLimitMinutes: [integer, The time allowed; unlimited if left out.]
    attempts: [integer, Attempts allowed per student., {default: 1}]
    closesAt: [string, 'The deadline in ISO 8601 UTC, e.g. ''2025-01-31T17:00:00Z''.', {format: date-time}]
    showAnswers: [boolean, Reveal the answers after submission., {default: true}]
  ask:
    - Give GEO-8B a 15-question quiz on volcanoes.
    - My MAT-7C group really struggled with fractions this week and I don't want to knock their confidence any further. Could you set something short, say six of the easiest questions, with no clock and three tries each? It should close at 4 pm UTC on 21 November 2025.
    - CHE-11A moles test, 25 q, 40 mins, hide answers
  several:
    - I teach three sets the same unit on electricity. PHY-10A should get twenty stretch questions in half an hour, PHY-10B fifteen standard questions in the same time, and PHY-10C ten foundation questions with forty-five minutes and a second attempt.
    - For HIS-9D publish one quiz on the Silk Road and one on the printing press, 8 questions each.
- name: Salon_1_FindOpenings
  description: Find open appointment slots at hair and beauty salons in a city for one service.
  required:
    city: [string, 'The city as ''City, State'' with the two-letter state code, such as ''Mesa, AZ''.']
    service: [string, The service wanted., {enum: [haircut, colour, beard_trim, manicure, massage]}]
  optional:
    date: [string, The day in the format 'YYYY-MM-DD'; the next seven days if left out.]
    part_of_day: [string, The preferred time., {enum: [morning, afternoon, evening, dontcare], default: dontcare}]
    max_price: [integer, The highest price in dollars.]
    step_free: [boolean, Only salons with step-free access., {default: false}]
  ask:
    - I need a haircut in Spokane on the morning of December 5, 2025.
    - beard trim st louis under 25 bucks after work
    - My back has been killing me ever since we moved to Fresno. Is there anywhere I could get a massage this week? I'm on crutches, so no stairs please.
  several:
    - My sister gets married in Charleston, South Carolina on June 13, 2026 and I've left everything to the last minute. The day before, I'd like to get my hair coloured in the morning for no more than $150, and then my nails done in the afternoon for up to $50. What's open?
    - Look for evening haircuts in Minneapolis and in Saint Paul.
- name: webhooks_register
  description: Register an HTTPS endpoint to receive event notifications. Failed deliveries are retried with exponential backoff until max_retries is reached.
  required:
    target_url: [string, The endpoint that receives the POST requests., {format: uri}]
    events: [array, The events to subscribe to., {items: {type: string, enum: [order.created, order.cancelled, payment.failed, user.deleted]}}]
  optional:
    content_type: [string, How the body is encoded., {enum: [json, form], default: json}]
    max_retries: [integer, 'Retries per delivery, from 0 to 10.', {default: 5}]
    batch_size: [integer, Events sent per request., {default: 1}]
    active: [boolean, Begin deliveries at once., {default: true}]
    note: [string, A description shown in the dashboard.]
  ask:
    - Notify https://hooks.example.com/pay whenever a payment fails.
    - "url: https://erp.example.org/in\nevents:\n  - order.created\n  - order.cancelled\nbatch: 50\nenabled: no\n\npls set up from this config"
    - Our privacy team has an old system at https://gdpr.example.net/erase that only understands form posts. It must hear about every deleted user, and since it's often down, retry as many times as you're allowed.
  several:
    - Send new orders to both https://a.example.com/hook and https://b.example.com/hook.
    - Cancellations go to https://ops.example.org/cancel with no retries, and failed payments go to https://fin.example.org/dunning in batches of ten.
- name: getServiceStatus
  description: Return the current operational status of the platform and any open incidents. Needs no authentication.
  required: {}
  optional:
    component: [string, Limit the answer to one component., {enum: [api, dashboard, payments, email, all], default: all}]
    historyDays: [integer, Also list the incidents resolved in this many past days., {default: 0}]
  ask:
    - Is everything up?
    - getting 502s from ur api since like 10 min, is it just me??
    - Good morning. Several of our customers say that they never received their receipts last week, and before I dig through our own code I would like to rule out a problem on your side. Were there any email incidents in the past ten days?
  several:
    - Check the dashboard and payments for me.
    - For the vendor review I need ninety days of incidents for the API and thirty days for email.
