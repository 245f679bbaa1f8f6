// The subtypes of the schema.org types that the audit checks. Google asks authors for the most specific one.

const SUBTYPES: Record<string, string> = {
  LocalBusiness: `AccountingService AdultEntertainment AmusementPark AnimalShelter ArchiveOrganization ArtGallery
    Attorney Audiology AutoBodyShop AutoDealer AutoPartsStore AutoRental AutoRepair AutoWash
    AutomatedTeller AutomotiveBusiness Bakery BankOrCreditUnion BarOrPub BeautySalon BedAndBreakfast
    BikeStore BookStore BowlingAlley Brewery CafeOrCoffeeShop Campground Casino ChildCare
    ClothingStore ComedyClub ComputerStore ConvenienceStore CovidTestingFacility DaySpa Dentist
    DepartmentStore Distillery DryCleaningOrLaundry Electrician ElectronicsStore EmergencyService
    EmploymentAgency EntertainmentBusiness ExerciseGym FastFoodRestaurant FinancialService FireStation
    Florist FoodEstablishment FurnitureStore GardenStore GasStation GeneralContractor GolfCourse
    GovernmentOffice GroceryStore HVACBusiness HairSalon HardwareStore HealthAndBeautyBusiness
    HealthClub HobbyShop HomeAndConstructionBusiness HomeGoodsStore Hospital Hostel Hotel HousePainter
    IceCreamShop IndividualPhysician InsuranceAgency InternetCafe JewelryStore LegalService Library
    LiquorStore Locksmith LodgingBusiness MedicalBusiness MedicalClinic MensClothingStore
    MobilePhoneStore Motel MotorcycleDealer MotorcycleRepair MovieRentalStore MovieTheater
    MovingCompany MusicStore NailSalon NightClub Notary OfficeEquipmentStore Ophthalmology Optician
    OutletStore PawnShop PetStore Pharmacy Physician PhysiciansOffice Plumber PoliceStation PostOffice
    ProfessionalService PublicSwimmingPool RadioStation RealEstateAgent RecyclingCenter Resort
    Restaurant RoofingContractor SelfStorage ShoeStore ShoppingCenter SkiResort SportingGoodsStore
    SportsActivityLocation SportsClub StadiumOrArena Store TattooParlor TelevisionStation
    TennisComplex TireShop TouristInformationCenter ToyStore TravelAgency VacationRental
    WholesaleStore Winery`,
  Event: `BusinessEvent ChildrensEvent ComedyEvent ConferenceEvent DanceEvent EducationEvent ExhibitionEvent
    Festival FoodEvent Hackathon LiteraryEvent MusicEvent PerformingArtsEvent SaleEvent ScreeningEvent
    SocialEvent SportsEvent TheaterEvent VisualArtsEvent`,
  SoftwareApplication: `MobileApplication WebApplication`,
  Product: `BusOrCoach Car IndividualProduct Motorcycle MotorizedBicycle SomeProducts Vehicle`,
};

const SUPERTYPES = new Map(
  Object.entries(SUBTYPES).flatMap(([type, names]) => names.split(/\s+/).map((name) => [name, type] as const)),
);

/** The type whose rules apply. */
export function supertypeOf(type: string): string {
  return SUPERTYPES.get(type) ?? type;
}
