// Generated from src/bowers/app/protocol by `npm run types`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Accepted: {
            code?: string;
            id: number | string | null;
            key?: string;
            link?: string;
            pending?: number | null;
            qr?: string;
            seat?: number | null;
            seconds?: number;
            type: "ok";
            version?: number;
        };
        Account: {
            blocks: components["schemas"]["Block"][];
            devices: components["schemas"]["Device"][];
            id: string;
            name: string;
            passkeys: components["schemas"]["Passkey"][];
            ratings: components["schemas"]["Rating"][];
            recovery: boolean;
            revision: number;
            rules: components["schemas"]["NamedRules"][];
        };
        Adjust: {
            leftover: "sit" | "bots";
            minutes: number;
            rounds: number;
            title: string;
            type: "adjust";
        };
        AdminAnswer: {
            done: boolean;
            link: string | null;
            message: string;
        };
        AdminEntries: {
            entries: components["schemas"]["AdminEntry"][];
            more: boolean;
        };
        AdminEntry: {
            about: string;
            actions: ("close" | "reopen" | "delete" | "ban" | "unban" | "uninvite" | "uninvite_all" | "invite" | "withdraw" | "retain" | "link" | "sign_out")[];
            id: string;
            people: components["schemas"]["NamedPerson"][];
            title: string;
            updated: number | null;
            what: "table" | "club" | "circle" | "person";
        };
        AdminOrder: {
            action: "close" | "reopen" | "delete" | "ban" | "unban" | "uninvite" | "uninvite_all" | "invite" | "withdraw" | "retain" | "link" | "sign_out";
            days?: number | null;
            id?: string;
            sure?: boolean;
            what?: "table" | "club" | "circle" | "person";
        };
        AdminStatus: {
            counts: {
                [key: string]: number;
            };
            database_bytes: number;
            days: number | null;
            free_bytes: number | null;
            lines: string[];
            reusable_bytes: number | null;
        };
        Admit: {
            id?: number | string | null;
            seat: number;
            type: "admit" | "decline";
        };
        Advice: {
            breach: string | null;
            chances: {
                [key: string]: number;
            };
            error: number | null;
            errors: {
                [key: string]: number;
            };
            listed: boolean;
            loss: number | null;
            loss_error: number | null;
            move: string;
            plan: string[];
            points: number | null;
            reason: string;
            standing: string;
            theme: string;
            too_close_to_call: boolean;
            value: number | null;
            verdict: "recommended" | "as good" | "worse" | "overruled" | "unconventional" | "untried";
            why: string;
        };
        Advised: {
            advice: components["schemas"]["Advice"][];
            coach: "expert" | "instinct";
            note: string;
            view: components["schemas"]["NamelessView"];
        };
        Again: {
            bots?: string | string[] | null;
            number: number;
            pace?: number;
            partner?: string | null;
        };
        Agent: "player" | "bot" | "stand_in" | "clock" | "claim";
        Agreed: {
            sure: true;
        };
        Arrange: {
            id?: number | string | null;
            order: number[];
            type: "arrange";
        };
        Arrival: {
            new: boolean;
        };
        Arrive: {
            members?: string[];
            names: string[];
            pairs?: [
                number,
                number
            ][] | null;
            type: "arrive";
        };
        Arrived: {
            blocks: components["schemas"]["Block"][];
            id: string;
            name: string;
            revision: number;
            rules: components["schemas"]["NamedRules"][];
            token: string | null;
        };
        Asking: {
            doing: string;
            formality: boolean;
            kind: components["schemas"]["Kind"];
            labels: {
                [key: string]: string;
            };
            verb: string;
        };
        Attend: {
            counts?: boolean | null;
            here: boolean;
            player: number;
            type: "attend";
        };
        Award: {
            points: number;
            says: string;
            seats: number[];
        };
        Bare: {
            id?: number | string | null;
            type: "ping" | "rematch" | "resume" | "start" | "transfer";
        };
        Belongings: {
            account?: components["schemas"]["Account"];
            circles?: components["schemas"]["CircleSummary"][];
            evenings?: components["schemas"]["EveningSummary"][];
            games?: components["schemas"]["OwnGame"][];
            my_play?: {
                [key: string]: unknown;
            };
            next?: number | null;
        };
        Bid: {
            move: string;
            name: string;
            rank: number;
            tricks: number;
            trump: string;
            value: number;
        };
        Block: {
            id: string;
            kind: "mute" | "block";
            name: string;
        };
        Board: {
            contract: string;
            headline: string;
            maker: number | null;
            points: [
                number,
                number
            ];
            tricks: number;
        };
        Call: {
            move: string;
            n: number;
            says: string;
            seat: number;
        };
        CallRound: {
            round: number;
            type: "call";
        };
        Calls: {
            calls: components["schemas"]["Call"][];
        };
        CardFacts: {
            alone?: boolean;
            bid?: components["schemas"]["Bid"] | null;
            bidder?: number | null;
            bids?: components["schemas"]["Bid"][];
            called?: string | null;
            called_card?: string | null;
            discarded?: number;
            exchanges?: number;
            king?: string;
            king_marked?: number | null;
            led: string | null;
            liable?: number | null;
            lone_defender?: number | null;
            maker: number | null;
            may_discard?: number;
            misere?: boolean;
            out: number[];
            partners?: number[];
            proposed?: string | null;
            revoked?: number[];
            shown?: string[];
            to_pick: number;
            trick: components["schemas"]["Played"][];
            tricks: components["schemas"]["Trick"][];
            trump: string | null;
            trumps: string[];
            turn_up?: string;
            turn_up_is?: "up" | "down" | "taken" | "left";
            winning: number | null;
            won: number[];
        };
        Catalogue: {
            address?: string;
            bots: components["schemas"]["Level"][];
            default_bot: string;
            games: components["schemas"]["Game"][];
            invite_only?: boolean;
            limits: components["schemas"]["FormLimits"];
            open_tables?: boolean;
            phrases: string[];
            protocol: number;
        };
        Challenge: {
            bots: string;
            by: string | null;
            code: string;
            comparison: components["schemas"]["Comparison"] | null;
            day: string | null;
            deals: number;
            finished: number;
            game: string;
            link: string;
            local: boolean;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            preset: string;
            table: string | null;
        };
        ChallengeSummary: {
            by: string | null;
            code: string;
            day: string | null;
            deals: number;
            done: boolean;
            finished: number;
            game: string;
        };
        Chart: {
            compromises: string[];
            rounds: components["schemas"]["RoundDrawn"][];
        };
        ChartQuestion: {
            pairs?: boolean;
            players: number;
            rounds?: number | null;
            seed?: number;
        };
        Chat: {
            id?: number | string | null;
            name?: string | null;
            text: string;
            type: "chat";
        };
        ChatLine: {
            at: number;
            by?: string;
            name: string;
            seat: number | null;
            text: string;
        };
        ChatUpdate: {
            history: boolean;
            lines: components["schemas"]["ChatLine"][];
            type: "chat";
        };
        Check: {
            ok: boolean;
            text: string;
        };
        Checked: {
            game: string;
            hand_size: number;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            pack: string[];
            players: number;
            preset: string;
            rules: components["schemas"]["Rule"][];
            summary: string;
            teams: number[][];
            title: string;
            turns_up: boolean;
        };
        Circle: {
            code: string;
            games: components["schemas"]["PastGame"][];
            link: string;
            local: boolean;
            member: boolean;
            more: boolean;
            names: string[];
            table: components["schemas"]["CircleTable"] | null;
            tallies: components["schemas"]["CircleTally"][];
            title: string;
        };
        CircleSummary: {
            code: string;
            names: string[];
            title: string;
        };
        CircleTable: {
            code: string;
            names: (string | null)[];
            rules: components["schemas"]["RulesInForce"];
            status: components["schemas"]["Status"];
        };
        CircleTally: {
            all_time: components["schemas"]["Wins"];
            ended: number;
            game: string;
            latest: components["schemas"]["Wins"];
            tonight: boolean;
        };
        CircleTitle: {
            title: string;
        };
        Claim: {
            id?: number | string | null;
            type: "claim";
            version: number;
        };
        ClientMessage: components["schemas"]["Hello"] | components["schemas"]["Sit"] | components["schemas"]["Look"] | components["schemas"]["Arrange"] | components["schemas"]["Admit"] | components["schemas"]["Readmit"] | components["schemas"]["Remove"] | components["schemas"]["Leave"] | components["schemas"]["StandIn"] | components["schemas"]["Configure"] | components["schemas"]["Play"] | components["schemas"]["Claim"] | components["schemas"]["Undo"] | components["schemas"]["Shown"] | components["schemas"]["Chat"] | components["schemas"]["Talk"] | components["schemas"]["Bare"];
        Club: {
            code: string;
            damaged: string[];
            evenings: components["schemas"]["EveningSummary"][];
            organiser: boolean;
            seasons: components["schemas"]["Season"][];
            title: string;
        };
        ClubCommand: components["schemas"]["Mark"] | components["schemas"]["Rewrite"] | components["schemas"]["ReportScore"] | components["schemas"]["UseScreen"] | components["schemas"]["Correct"] | components["schemas"]["Arrive"] | components["schemas"]["Attend"] | components["schemas"]["Rename"] | components["schemas"]["Partner"] | components["schemas"]["Stay"] | components["schemas"]["Exchange"] | components["schemas"]["CallRound"] | components["schemas"]["Recall"] | components["schemas"]["SetClock"] | components["schemas"]["Adjust"] | components["schemas"]["Finish"];
        ClubNews: components["schemas"]["EveningUpdate"] | components["schemas"]["SheetsUpdate"] | components["schemas"]["StandingsUpdate"] | components["schemas"]["PhonesUpdate"] | components["schemas"]["YouUpdate"] | components["schemas"]["Notice"];
        ClubRequest: components["schemas"]["Hello"] | components["schemas"]["Order"] | components["schemas"]["PickName"] | components["schemas"]["OnScreen"] | components["schemas"]["CountFor"] | components["schemas"]["Plain"];
        ComparedTable: {
            boards: components["schemas"]["Board"][];
            code: string | null;
            matchpoints: number[];
            mine: boolean;
            names: string[];
            number: number;
            percent: number | null;
            place: number;
        };
        Comparison: {
            played: number;
            tables: components["schemas"]["ComparedTable"][];
            top: number;
        };
        Configure: {
            bots?: string | string[] | null;
            clock?: number | null;
            hints?: boolean | null;
            id?: number | string | null;
            pace?: number | null;
            rules?: components["schemas"]["TableRules"] | null;
            type: "configure";
        };
        Contract: {
            alone: boolean;
            maker: number | null;
            makers: number[];
            misere: boolean;
            mutual: boolean;
            name: string;
            open: boolean;
            out: number[];
            tricks: number;
            trump: string;
            value: number | null;
        };
        Correct: {
            four: [
                number,
                number,
                number,
                number
            ];
            round: number;
            score: components["schemas"]["Score"] | null;
            table: number;
            type: "correct";
            was?: components["schemas"]["Score"] | null;
        };
        CountFor: {
            season: string | null;
            type: "season";
        };
        Course: {
            game: string;
            lessons: components["schemas"]["LessonHeading"][];
        };
        DealSteps: {
            deal: number;
            guessed: string[];
            steps: components["schemas"]["Step"][];
        };
        Decision: {
            advice: components["schemas"]["Advice"][];
            best: string | null;
            choices: number;
            deal: number;
            grade: components["schemas"]["Grade"];
            loss: number;
            made_by: ("bot" | "predecessor" | "stand_in" | "clock" | "claim") | null;
            move: string;
            number: number;
            open_hand: {
                [key: string]: number;
            } | null;
            seat: number;
            theme: string;
        };
        Decisions: {
            decisions: components["schemas"]["Decision"][];
            more: boolean;
        };
        Device: {
            added: number | null;
            id: string;
            label: string;
            seen: number | null;
            this: boolean;
        };
        Discard: {
            cards: string[];
            elder_takes: number | null;
        };
        Entrant: {
            here: boolean;
            name: string;
            partner: number | null;
            table: number | null;
        };
        Evening: {
            began: number;
            called: components["schemas"]["RoundDrawn"][];
            club: string;
            code: string;
            compromises: string[];
            contracts: components["schemas"]["Undertaking"][];
            duplicate: number;
            format: "mixed" | "pairs" | "progressive";
            game: string;
            goal: components["schemas"]["Goal"];
            gone: number[][];
            leftover: "sit" | "bots";
            minutes: number;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            over: boolean;
            pairs: [
                number,
                number
            ][];
            plan: components["schemas"]["RoundDrawn"][];
            players: components["schemas"]["Entrant"][];
            preset: string;
            ranking: "points" | "wins";
            rounds: number;
            screens: boolean;
            season: string | null;
            stated: string[];
            title: string;
        };
        EveningLog: {
            lines: components["schemas"]["LogLine"][];
            more: boolean;
        };
        EveningSummary: {
            began: number;
            club: string;
            code: string;
            game: string;
            over: boolean;
            players: number;
            rounds: number;
            season: string | null;
            title: string;
        };
        EveningUpdate: {
            evening: components["schemas"]["Evening"];
            type: "evening";
        };
        Exchange: {
            one: number;
            other: number;
            round: number;
            type: "exchange";
        };
        Fairness: {
            commitment: string;
            entropy: string[];
            secret: string | null;
            seed: string | null;
        };
        Fault: {
            best: string;
            deal: number;
            grade: components["schemas"]["Grade"];
            loss: number;
            move: string;
            number: number;
            seat: number;
            theme: string;
        };
        Figures: {
            game: number | null;
            game_error: number | null;
            points: number;
            points_error: number;
        };
        Finish: {
            over?: boolean;
            type: "finish";
        };
        FormLimits: {
            chat: number;
            clock: [
                number,
                number
            ];
            file: number;
            name: number;
            pace: [
                number,
                number
            ];
        };
        Fortune: {
            deal: number;
            luck: number[];
            points: number[];
            skill: number[];
        };
        Game: {
            blurb: string;
            common: string[];
            default_players: number;
            default_preset: string;
            guide: {
                [key: string]: string;
            };
            has_lessons: boolean;
            has_tricks: boolean;
            kinds: components["schemas"]["Kind"][];
            learnt: {
                [key: string]: string;
            };
            name: string;
            options: components["schemas"]["GameOption"][];
            players: number[];
            presets: components["schemas"]["Preset"][];
            title: string;
            topics: components["schemas"]["Topic"][];
            turns_up: boolean;
            usual_preset: string;
        };
        GameOption: {
            choices: components["schemas"]["OptionValue"][] | null;
            default: components["schemas"]["OptionValue"];
            help: string;
            label: string;
            max: number | null;
            min: number | null;
            name: string;
            type: "bool" | "int" | "str";
            value_labels: {
                [key: string]: string;
            };
        };
        GameProgress: {
            due: number;
            game: string;
            graded: components["schemas"]["GradedGame"][];
            habits: components["schemas"]["Habit"][];
            mistakes: number;
            played: number;
            puzzles: number;
            rating: number;
            seats: components["schemas"]["SeatCalls"][];
            tried: number;
            won: number;
        };
        GameSummary: {
            circle?: string;
            code: string;
            company?: boolean;
            duplicate: boolean;
            game: string;
            held?: number[];
            names: string[];
            record: boolean;
            scores: number[];
            seat: number | null;
            status: components["schemas"]["Status"];
            title: string;
            turn: number | null;
            updated: number;
            winners: number[];
        };
        Goal: {
            bidder_first: boolean;
            both_reach: boolean;
            deals: number;
            floor: number;
            least: number | null;
            most: number | null;
            proviso: string;
            step: number;
            target: number;
        };
        Grade: "best" | "sound" | "unsure" | "inaccuracy" | "mistake" | "blunder" | "unknown";
        GradedGame: {
            at: number;
            decisions: number;
            loss: number;
        };
        Habit: {
            lesson: string;
            loss: number;
            puzzles: boolean;
            theme: string;
            times: number;
        };
        Happening: {
            act: string;
            cards: (string | null)[];
            move: string | null;
            n: number;
            says: string;
            seat: number;
        };
        Health: {
            damaged: number;
            effort: number;
            error?: "bad_request" | "bad_options" | "no_token" | "forbidden" | "uninvited" | "banned" | "not_found" | "conflict" | "stale" | "illegal" | "too_large" | "too_fast" | "fault" | "full" | "storage" | "damaged";
            fallbacks: number;
            message?: string;
            ok: boolean;
            queues: {
                [key: string]: components["schemas"]["QueueLoad"];
            };
            sockets: number;
            tables: number;
        };
        Hello: {
            brief?: boolean;
            id?: number | string | null;
            invitation?: string | null;
            key?: string | null;
            paced?: boolean;
            seat?: number | null;
            token?: string | null;
            type: "hello";
        };
        Hint: {
            version: number;
        };
        HintGiven: {
            advice: components["schemas"]["Advice"][];
            choices: number;
            coach: "expert" | "instinct";
            note: string;
        };
        HintTaken: {
            seat: number;
            type: "hint";
        };
        Invitation: {
            key: string;
            lapses: number;
            link: string;
            qr: string;
        };
        JudgedPuzzle: {
            answers: string[];
            change: number;
            due: number;
            fault: string;
            plans: string[][];
            rating: number;
            returns: number | null;
            right: boolean;
            theme: string;
            why: string;
        };
        Kind: "play" | "trumps" | "bid" | "discard" | "give" | "swap" | "proposal" | "exchange" | "partner" | "call" | "declare" | "tiles";
        KnownMember: {
            evenings: string[];
            id: string;
            name: string;
            names: string[];
        };
        Leave: {
            id?: number | string | null;
            seat?: number | null;
            type: "leave";
        };
        LessonHeading: {
            opening: string;
            title: string;
        };
        LessonMoves: {
            made?: string[];
            moves?: string[];
        };
        LessonTurn: {
            answer: string[];
            done: boolean;
            played_out: boolean;
            positions: components["schemas"]["Position"][];
            say: string;
        };
        Level: {
            help: string;
            name: string;
            temperaments: components["schemas"]["Temperament"][];
        };
        LinkWish: {
            sure: true;
            table?: string | null;
        };
        LogLine: {
            at: number;
            by: string | null;
            kind: string;
            says: string;
        };
        Look: {
            id?: number | string | null;
            seat: number;
            type: "look";
        };
        ManualPage: {
            html: string;
            markdown: string;
            title: string;
        };
        Mark: {
            after?: components["schemas"]["PadEntry"][] | null;
            deal: number;
            entry: components["schemas"]["PadEntry"] | null;
            four: [
                number,
                number,
                number,
                number
            ];
            round: number;
            table: number;
            type: "mark";
            was?: components["schemas"]["PadEntry"] | null;
        };
        Me: {
            blocks: components["schemas"]["Block"][];
            id: string;
            name: string;
            revision: number;
            rules: components["schemas"]["NamedRules"][];
        };
        Member: {
            evenings: number;
            firsts: number;
            games: number;
            id: string;
            lones: number;
            name: string;
            place: number;
            points: number;
            rating: number;
            wins: number;
        };
        MemberChange: {
            change: components["schemas"]["Merge"] | components["schemas"]["Part"] | components["schemas"]["TellApart"];
        };
        Members: {
            doubts: [
                string,
                string
            ][];
            members: components["schemas"]["KnownMember"][];
        };
        Merge: {
            into: string;
            member: string;
            type: "merge";
        };
        Missed: {
            deals: components["schemas"]["MissedDeal"][];
            moves: number;
            type: "missed";
            version: number;
        };
        MissedDeal: {
            deal: number;
            moves: string[];
        };
        Moment: {
            contract: components["schemas"]["Contract"] | null;
            deal: number;
            dealer: number;
            decision: components["schemas"]["Asking"] | null;
            ending: string;
            guide: string;
            hand_sizes: number[];
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            outcome: components["schemas"]["Outcome"] | null;
            over: boolean;
            phase: string | null;
            players: number;
            prompt: string;
            scores: number[];
            sides: (("maker" | "defender") | null)[];
            stock_size: number;
            table: components["schemas"]["CardFacts"] | components["schemas"]["TileFacts"];
            teams: number[][];
            turn: number | null;
            winners: number[];
        };
        MoveKey: {
            link: string;
            local: boolean;
            qr: string;
            seconds: number;
        };
        Mover: {
            agent: components["schemas"]["Agent"];
            seat: number;
        };
        MyChallenges: {
            challenges: components["schemas"]["ChallengeSummary"][];
        };
        MyCircles: {
            circles: components["schemas"]["CircleSummary"][];
        };
        MyEvenings: {
            joined: components["schemas"]["EveningSummary"][];
            organised: components["schemas"]["EveningSummary"][];
        };
        MyGames: {
            damaged: string[];
            games: components["schemas"]["GameSummary"][];
            more: boolean;
        };
        MyPlay: {
            games: components["schemas"]["GameProgress"][];
            waiting: number;
        };
        NameChange: {
            name: string;
        };
        NamedPerson: {
            id: string;
            name: string;
        };
        NamedRules: {
            game: string;
            name: string;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            players: number;
            preset: string;
        };
        NamelessView: {
            awards: components["schemas"]["Award"][];
            contract: components["schemas"]["Contract"] | null;
            deal: number;
            dealer: number;
            decision: components["schemas"]["Asking"] | null;
            ending: string;
            game: string;
            guide: string;
            hand: string[];
            hand_sizes: number[];
            legal: string[];
            log: components["schemas"]["Happening"][];
            names: null;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            outcome: components["schemas"]["Outcome"] | null;
            over: boolean;
            phase: string | null;
            players: number;
            preset: string;
            prompt: string;
            scores: number[];
            seat: number | null;
            sheet: components["schemas"]["Result"][];
            sides: (("maker" | "defender") | null)[];
            stock_size: number;
            table: components["schemas"]["CardFacts"] | components["schemas"]["TileFacts"];
            teams: number[][];
            turn: number | null;
            winners: number[];
        };
        NamesEntry: {
            left_out: string | null;
            name: string;
            row: number;
            text: string;
        };
        NamesQuery: {
            answers: string;
            columns: string;
            pairs: boolean;
            partner: string;
            sheet: string;
        };
        NamesRead: {
            question: string | null;
            readings: components["schemas"]["NamesReading"][];
        };
        NamesReading: {
            couples: [
                string,
                string
            ][];
            entries: components["schemas"]["NamesEntry"][];
            headings: string[];
            names: string[];
            query: components["schemas"]["NamesQuery"];
            says: string;
            text: string;
            used: number[][];
        };
        NewBlock: {
            id: string;
            kind: "mute" | "block";
            name: string;
        };
        NewChallenge: {
            deals?: number;
            game: string;
            name: string;
            options?: {
                [key: string]: unknown;
            };
            preset?: string | null;
        };
        NewEvening: {
            club?: string | null;
            duplicate?: number;
            format?: "mixed" | "pairs" | "progressive";
            game: string;
            leftover?: "sit" | "bots";
            minutes?: number;
            names: string[];
            once?: string | null;
            options?: {
                [key: string]: unknown;
            };
            pairs?: number[][] | null;
            preset?: string | null;
            ranking?: "points" | "wins";
            rounds?: number;
            screens?: boolean;
            season?: string | null;
            title?: string;
        };
        NewPasskey: {
            credential: {
                [key: string]: unknown;
            };
        };
        NewTable: {
            bots?: string | string[] | null;
            clock?: number;
            fit?: boolean;
            game: string;
            hints?: boolean;
            options?: {
                [key: string]: unknown;
            };
            pace?: number;
            partner?: string | null;
            players?: number | null;
            preset?: string | null;
        };
        NextMoves: {
            calls: components["schemas"]["Call"][];
            cards: string[];
            moves: string[];
            spare: number;
            view: components["schemas"]["NamelessView"];
        };
        Notice: {
            error: ("bad_request" | "bad_options" | "no_token" | "forbidden" | "uninvited" | "banned" | "not_found" | "conflict" | "stale" | "illegal" | "too_large" | "too_fast" | "fault" | "full" | "storage" | "damaged") | ("removed" | "freed" | "declined" | "moved" | "replaced" | "given" | "banned" | "left") | "compiling";
            message: string;
            option?: string;
            played?: string[];
            type: "notice";
        };
        OnScreen: {
            round: number;
            type: "enter" | "stop";
        };
        OpenTable: {
            code: string;
            deal: number;
            free: number;
            game: string;
            names: string[];
            rated: boolean;
            status: components["schemas"]["Status"];
        };
        OpenTables: {
            tables: components["schemas"]["OpenTable"][];
        };
        OptionValue: boolean | number | string;
        Order: {
            command: components["schemas"]["ClubCommand"];
            once: string;
            type: "order";
        };
        Outcome: {
            headline: string;
            kind: string;
        };
        OwnGame: {
            circle?: string;
            code: string;
            company?: boolean;
            duplicate: boolean;
            game: string;
            held?: number[];
            names: string[];
            record: boolean;
            said: components["schemas"]["ChatLine"][];
            scores: number[];
            seat: number | null;
            status: components["schemas"]["Status"];
            title: string;
            toml: string | null;
            turn: number | null;
            updated: number;
            winners: number[];
        };
        PadAnswer: {
            contracts: components["schemas"]["Undertaking"][];
            counted: number;
            goal: components["schemas"]["Goal"];
            lines: components["schemas"]["PadLine"][];
            winners: number[];
        };
        PadEntry: {
            contract: string;
            maker: number | null;
            tricks: number;
        };
        PadGame: {
            entries?: components["schemas"]["PadEntry"][];
            game: string;
            names: string[];
            once: string;
            options?: {
                [key: string]: unknown;
            };
            preset?: string | null;
        };
        PadGames: {
            games: string[];
        };
        PadLine: {
            entry: components["schemas"]["PadEntry"];
            headline: string;
            lone: boolean;
            points: [
                number,
                number
            ];
        };
        PadQuestion: {
            entries?: components["schemas"]["PadEntry"][];
            game: string;
            options?: {
                [key: string]: unknown;
            };
            preset?: string | null;
        };
        PadRow: {
            headline: string;
            lone: boolean;
            points: [
                number,
                number
            ];
            tricks: number;
        };
        Part: {
            evenings: string[];
            member: string;
            type: "part";
        };
        Partner: {
            one: number;
            other: number;
            type: "partner";
        };
        PartnershipWins: {
            games: number;
            names: string[];
            wins: number;
        };
        Passkey: {
            added: number;
            id: string;
            label: string;
        };
        PasskeyOptions: {
            options: {
                [key: string]: unknown;
            };
        };
        PasskeyWish: {
            to: "create" | "use";
        };
        PastGame: {
            at: number;
            game: string;
            id: string;
            names: (string | null)[];
            scores: number[];
            struck: boolean;
            table: string | null;
            teams: number[][];
            winners: number[];
        };
        PhonesUpdate: {
            players: number[];
            type: "phones";
        };
        PickName: {
            player: number;
            type: "pick" | "release";
        };
        Placing: {
            lones: number;
            margin: number;
            place: number;
            player: number;
            points: number;
            wins: number;
        };
        Plain: {
            type: "ping" | "revoke" | "share";
        };
        Play: {
            id?: number | string | null;
            moves: string[];
            type: "move";
            version: number;
        };
        Played: {
            card: string;
            seat: number;
        };
        PosedPuzzle: {
            difficulty: number;
            due: number;
            name: string;
            position: components["schemas"]["Position"];
            rating: number;
            source: "stock" | "daily" | "own";
        };
        Position: {
            by: components["schemas"]["Mover"] | null;
            can_claim: boolean;
            can_undo: boolean;
            cause: "hello" | "start" | "move" | "undo" | "clock";
            clock: number | null;
            clock_held: boolean;
            closing: components["schemas"]["View"] | null;
            cut: components["schemas"]["Played"][];
            fallback: string | null;
            proxies: components["schemas"]["ProxyMove"][];
            shortcuts: components["schemas"]["Shortcuts"] | null;
            type: "position";
            version: number;
            view: components["schemas"]["View"];
        };
        Preset: {
            name: string;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            players: number;
            suggested: components["schemas"]["Suggested"];
            summary: string;
        };
        Proof: {
            link?: string | null;
            passkey?: {
                [key: string]: unknown;
            } | null;
            recovery?: string | null;
        };
        ProxyMove: {
            agent: components["schemas"]["Agent"];
            deal: number;
            n: number;
            seat: number;
        };
        PuzzleAnswer: {
            moves: string[];
        };
        Question: {
            drawn?: string;
            game: string;
            hand: string;
            moves?: string;
            options?: {
                [key: string]: unknown;
            };
            players?: number | null;
            preset?: string | null;
            score?: string;
            seat?: number | string;
            turn_up?: string;
        };
        QueueLoad: {
            jobs: number;
            most: number;
            oldest: number;
            refused: number;
        };
        RatedResult: {
            change: number | null;
            game: string;
            games: number;
            needed: number;
            rating: number | null;
            result: "won" | "lost" | "drew" | "excused";
        };
        Rating: {
            game: string;
            games: number;
            needed: number;
            rating: number | null;
        };
        Readmit: {
            id?: number | string | null;
            name: string;
            type: "readmit";
        };
        Recall: {
            round: number;
            type: "recall";
        };
        RecoveryCode: {
            code: string;
        };
        Refused: {
            error: "bad_request" | "bad_options" | "no_token" | "forbidden" | "uninvited" | "banned" | "not_found" | "conflict" | "stale" | "illegal" | "too_large" | "too_fast" | "fault" | "full" | "storage" | "damaged";
            message: string;
            option?: string;
            played?: string[];
        };
        Rejected: {
            error: "bad_request" | "bad_options" | "no_token" | "forbidden" | "uninvited" | "banned" | "not_found" | "conflict" | "stale" | "illegal" | "too_large" | "too_fast" | "fault" | "full" | "storage" | "damaged";
            id: number | string | null;
            message: string;
            option?: string;
            played?: string[];
            type: "error";
        };
        Remove: {
            id?: number | string | null;
            type: "remove";
            who: string;
        };
        Rename: {
            name: string;
            player: number;
            type: "rename";
        };
        ReportScore: {
            four: [
                number,
                number,
                number,
                number
            ];
            round: number;
            score: components["schemas"]["Score"];
            table: number;
            type: "report";
        };
        Result: {
            awards: components["schemas"]["Award"][];
            deal: number;
            dealer: number;
            remarks?: string[];
            scores: number[];
            summary: string;
        };
        Review: {
            coach: "expert" | "instinct";
            deals: components["schemas"]["ReviewedDeal"][];
            decisions: number;
            done: boolean;
            egn: boolean;
            game: string;
            graded: number;
            id: string;
            link: string | null;
            local: boolean;
            names: string[];
            note: string;
            remarks: string[];
            scores: number[];
            seats: components["schemas"]["ReviewedSeat"][];
            table?: components["schemas"]["Sentence"];
            teams: number[][];
            title: string;
            winners: number[];
        };
        ReviewedDeal: {
            deal: number;
            fortune: components["schemas"]["Fortune"] | null;
            result: components["schemas"]["Result"] | null;
        };
        ReviewedSeat: {
            costliest: components["schemas"]["Fault"][];
            grades: {
                [key: string]: number;
            };
        };
        Rewrite: {
            entries: components["schemas"]["PadEntry"][];
            four: [
                number,
                number,
                number,
                number
            ];
            round: number;
            table: number;
            type: "rewrite";
            was: components["schemas"]["PadEntry"][];
        };
        RoundDrawn: {
            ends: number | null;
            out: number[];
            tables: [
                number,
                number,
                number,
                number
            ][];
        };
        Row: {
            laid: number[];
            line: [
                number,
                number
            ] | null;
            open: number[];
            spares: string[];
            wanted: number[];
        };
        Rule: {
            applies: boolean;
            changed: boolean;
            help: string;
            label: string;
            name: string;
            said: string;
            value: components["schemas"]["OptionValue"];
            value_labels: {
                [key: string]: string;
            };
        };
        RulesChange: {
            revision: number;
            rules: components["schemas"]["NamedRules"][];
        };
        RulesInForce: {
            game: string;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            players: number;
            preset: string;
            rules: components["schemas"]["Rule"][];
            summary: string;
            teams: number[][];
            title: string;
        };
        Score: {
            lones?: [
                number,
                number,
                number,
                number
            ];
            points: [
                number,
                number
            ];
            winners?: number[];
        };
        Season: {
            duplicate: boolean;
            game: string;
            members: components["schemas"]["Member"][];
            season: string;
        };
        Seat: {
            asking: string | null;
            bot: string;
            companion: boolean;
            expected: string | null;
            fallbacks: number;
            hints: number;
            hurried: boolean;
            id: string | null;
            joining: string | null;
            name: string;
            person: boolean;
            present: boolean;
            program: boolean;
            rating: number | null;
            since: number;
            stand_in: boolean;
            talks: boolean;
        };
        SeatCalls: {
            calls: number;
            deals: number;
            failed: number;
            place: number;
        };
        Secret: {
            says: string;
            seats: number[];
        };
        Sentence: {
            letters: string[];
            words: string[];
        };
        ServerMessage: components["schemas"]["Update"] | components["schemas"]["Accepted"] | components["schemas"]["Rejected"];
        SetClock: {
            round: number;
            seconds: number | null;
            type: "clock";
        };
        SheetsUpdate: {
            sheets: components["schemas"]["TableSheet"][];
            type: "sheets";
            whole: boolean;
        };
        Shortcuts: {
            guard: string[];
            lay: string[];
        };
        Shown: {
            id?: number | string | null;
            type: "shown";
            version: number;
        };
        Sit: {
            beside?: boolean;
            bot?: boolean;
            entropy: string;
            id?: number | string | null;
            name: string;
            seat?: number | null;
            type: "sit";
        };
        StandIn: {
            id?: number | string | null;
            seat: number;
            type: "stand_in";
        };
        StandingsUpdate: {
            credits: (number | null)[];
            scores: ([
                number,
                number
            ] | null)[][];
            standings: components["schemas"]["Placing"][];
            type: "standings";
            winners: number[][][];
        };
        Status: "waiting" | "playing" | "over";
        Stay: {
            player: number;
            table: number | null;
            type: "stay";
        };
        Step: {
            events: components["schemas"]["StepEvent"][];
            hands: string[][];
            made_by: ("bot" | "predecessor" | "stand_in" | "clock" | "claim") | null;
            move: string | null;
            recorded: boolean;
            shows: string;
            view: components["schemas"]["Moment"];
        };
        StepEvent: {
            act: string;
            cards: (string | null)[];
            move: string | null;
            n: number;
            says: string;
            seat: number;
            secret?: components["schemas"]["Secret"];
        };
        Strike: {
            struck: boolean;
        };
        Studied: {
            bots: string[];
            complete: boolean;
            conditions: number;
            deals: number;
            differences: components["schemas"]["StudiedDifference"][];
            frequency: number;
            game: string;
            hand: string;
            holds: components["schemas"]["StudiedCondition"][];
            kept: number;
            moves: components["schemas"]["StudiedMove"][];
            notes: string[];
            prompt: string;
            ranked_by: "points" | "game";
            seat: number;
            turn_up: string | null;
        };
        StudiedCondition: {
            pattern: string;
            seat: number;
        };
        StudiedDifference: {
            against: string;
            error: number;
            game: number;
            game_error: number;
            game_high: number;
            game_low: number;
            high: number;
            low: number;
            move: string;
            points: number;
        };
        StudiedMove: {
            carried_out: number;
            error: number;
            euchre: number;
            euchred: number;
            game: number;
            game_error: number;
            make: number;
            march: number;
            move: string;
            points: number;
        };
        StudyQuestion: {
            clues?: boolean;
            drawn?: string;
            game: string;
            hand: string;
            holds?: string[];
            moves?: string;
            options?: {
                [key: string]: unknown;
            };
            others?: "instinct" | "timid" | "bold";
            partner?: ("instinct" | "timid" | "bold") | null;
            plans?: string[];
            players?: number | null;
            preset?: string | null;
            score?: string;
            seat?: number | string;
            turn_up?: string;
        };
        Suggested: {
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            summary: string;
        };
        Table: {
            awaited: boolean;
            challenge: string | null;
            circle: string | null;
            clock: number;
            code: string;
            duplicate: boolean;
            evening: string | null;
            fairness: components["schemas"]["Fairness"] | null;
            game: string;
            hints: boolean;
            open: boolean;
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            pace: number;
            phrases_only: boolean;
            players: number;
            preset: string;
            rated: boolean;
            rematch: string | null;
            removed: string[];
            rules: components["schemas"]["Rule"][];
            seats: components["schemas"]["Seat"][];
            spectators: number;
            status: components["schemas"]["Status"];
            stopped: string | null;
            summary: string;
            teams: number[][];
            title: string;
            watchers: components["schemas"]["Watcher"][];
        };
        TableReview: {
            coach: "expert" | "instinct";
            deals: components["schemas"]["ReviewedDeal"][];
            decisions: number;
            done: boolean;
            duplicate: boolean;
            egn: boolean;
            game: string;
            graded: number;
            id: string;
            link: string | null;
            local: boolean;
            names: string[];
            note: string;
            over: boolean;
            remarks: string[];
            scores: number[];
            seat: number | null;
            seats: components["schemas"]["ReviewedSeat"][];
            since: number;
            table?: components["schemas"]["Sentence"];
            teams: number[][];
            title: string;
            winners: number[];
        };
        TableRules: {
            game: string;
            options?: {
                [key: string]: unknown;
            };
            players?: number | null;
            preset?: string | null;
        };
        TableSheet: {
            claims: [
                components["schemas"]["Word"] | null,
                components["schemas"]["Word"] | null
            ];
            counted: number;
            late: components["schemas"]["Tally"] | null;
            lines: components["schemas"]["PadLine"][];
            on_screen: boolean;
            room: string | null;
            round: number;
            score: components["schemas"]["Tally"] | null;
            stopped: boolean;
            table: number;
            winners: number[];
        };
        TableUpdate: {
            at_stake: boolean;
            held: number[];
            kept: boolean;
            link: string;
            local: boolean;
            pending: number | null;
            table: components["schemas"]["Table"];
            type: "table";
            you: components["schemas"]["You"];
        };
        TakeUp: {
            name: string;
            pace?: number;
        };
        Talk: {
            freely: boolean;
            id?: number | string | null;
            type: "talk";
        };
        Tally: {
            lones: [
                number,
                number,
                number,
                number
            ];
            points: [
                number,
                number
            ];
            winners: number[];
        };
        TellApart: {
            member: string;
            other: string;
            type: "tell_apart";
        };
        Temperament: {
            help: string;
            name: string;
        };
        TileFacts: {
            letters: string[];
            pile: number;
            rows: components["schemas"]["Row"][];
            words: string[];
        };
        Topic: {
            options: string[];
            title: string;
        };
        Trick: {
            led: string;
            plays: components["schemas"]["Played"][];
            winner: number | null;
        };
        TypedKey: {
            key: string;
        };
        Undertaking: {
            has_maker: boolean;
            name: string;
            needs: number | null;
            rows: components["schemas"]["PadRow"][];
            trump: string | null;
        };
        Undo: {
            id?: number | string | null;
            type: "undo";
            version: number;
        };
        Update: components["schemas"]["TableUpdate"] | components["schemas"]["Position"] | components["schemas"]["ChatUpdate"] | components["schemas"]["HintTaken"] | components["schemas"]["Missed"] | components["schemas"]["Notice"];
        UseScreen: {
            four: [
                number,
                number,
                number,
                number
            ];
            on: boolean;
            round: number;
            table: number;
            type: "screen";
        };
        Verdict: {
            book: string;
            choices: components["schemas"]["WeighedMove"][];
            discards: components["schemas"]["Discard"][];
            hand: string[];
            jeu_de_regle: string | null;
            margin: components["schemas"]["Figures"];
            score: number[] | null;
            seat: "elder" | "dealer";
            turn_up: string;
            verdict: string;
        };
        Verified: {
            checks: components["schemas"]["Check"][];
            fair: boolean;
            taken_back: string[];
        };
        View: {
            awards: components["schemas"]["Award"][];
            contract: components["schemas"]["Contract"] | null;
            deal: number;
            dealer: number;
            decision: components["schemas"]["Asking"] | null;
            ending: string;
            game: string;
            guide: string;
            hand: string[];
            hand_sizes: number[];
            legal: string[];
            log: components["schemas"]["Happening"][];
            names: string[];
            options: {
                [key: string]: components["schemas"]["OptionValue"];
            };
            outcome: components["schemas"]["Outcome"] | null;
            over: boolean;
            phase: string | null;
            players: number;
            preset: string;
            prompt: string;
            scores: number[];
            seat: number | null;
            sheet: components["schemas"]["Result"][];
            sides: (("maker" | "defender") | null)[];
            stock_size: number;
            table: components["schemas"]["CardFacts"] | components["schemas"]["TileFacts"];
            teams: number[][];
            turn: number | null;
            winners: number[];
        };
        WantedGame: {
            game: string;
        };
        Watcher: {
            id: string;
            name: string;
        };
        WeighedMove: {
            game: number | null;
            game_error: number | null;
            move: string;
            points: number;
            points_error: number;
        };
        Wins: {
            members: components["schemas"]["Member"][];
            partnerships: components["schemas"]["PartnershipWins"][];
        };
        Word: {
            by: number;
            score: components["schemas"]["Tally"];
        };
        You: {
            host: boolean;
            seat: number | null;
        };
        YouUpdate: {
            link: string;
            local: boolean;
            now: number;
            organiser: boolean;
            player: number | null;
            type: "you";
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;

declare global {
    type Accepted = components["schemas"]["Accepted"];
    type Account = components["schemas"]["Account"];
    type Adjust = components["schemas"]["Adjust"];
    type AdminAnswer = components["schemas"]["AdminAnswer"];
    type AdminEntries = components["schemas"]["AdminEntries"];
    type AdminEntry = components["schemas"]["AdminEntry"];
    type AdminOrder = components["schemas"]["AdminOrder"];
    type AdminStatus = components["schemas"]["AdminStatus"];
    type Admit = components["schemas"]["Admit"];
    type Advice = components["schemas"]["Advice"];
    type Advised = components["schemas"]["Advised"];
    type Again = components["schemas"]["Again"];
    type Agent = components["schemas"]["Agent"];
    type Agreed = components["schemas"]["Agreed"];
    type Arrange = components["schemas"]["Arrange"];
    type Arrival = components["schemas"]["Arrival"];
    type Arrive = components["schemas"]["Arrive"];
    type Arrived = components["schemas"]["Arrived"];
    type Asking = components["schemas"]["Asking"];
    type Attend = components["schemas"]["Attend"];
    type Award = components["schemas"]["Award"];
    type Bare = components["schemas"]["Bare"];
    type Belongings = components["schemas"]["Belongings"];
    type Bid = components["schemas"]["Bid"];
    type Block = components["schemas"]["Block"];
    type Board = components["schemas"]["Board"];
    type Call = components["schemas"]["Call"];
    type CallRound = components["schemas"]["CallRound"];
    type Calls = components["schemas"]["Calls"];
    type CardFacts = components["schemas"]["CardFacts"];
    type Catalogue = components["schemas"]["Catalogue"];
    type Challenge = components["schemas"]["Challenge"];
    type ChallengeSummary = components["schemas"]["ChallengeSummary"];
    type Chart = components["schemas"]["Chart"];
    type ChartQuestion = components["schemas"]["ChartQuestion"];
    type Chat = components["schemas"]["Chat"];
    type ChatLine = components["schemas"]["ChatLine"];
    type ChatUpdate = components["schemas"]["ChatUpdate"];
    type Check = components["schemas"]["Check"];
    type Checked = components["schemas"]["Checked"];
    type Circle = components["schemas"]["Circle"];
    type CircleSummary = components["schemas"]["CircleSummary"];
    type CircleTable = components["schemas"]["CircleTable"];
    type CircleTally = components["schemas"]["CircleTally"];
    type CircleTitle = components["schemas"]["CircleTitle"];
    type Claim = components["schemas"]["Claim"];
    type ClientMessage = components["schemas"]["ClientMessage"];
    type Club = components["schemas"]["Club"];
    type ClubCommand = components["schemas"]["ClubCommand"];
    type ClubNews = components["schemas"]["ClubNews"];
    type ClubRequest = components["schemas"]["ClubRequest"];
    type ComparedTable = components["schemas"]["ComparedTable"];
    type Comparison = components["schemas"]["Comparison"];
    type Configure = components["schemas"]["Configure"];
    type Contract = components["schemas"]["Contract"];
    type Correct = components["schemas"]["Correct"];
    type CountFor = components["schemas"]["CountFor"];
    type Course = components["schemas"]["Course"];
    type DealSteps = components["schemas"]["DealSteps"];
    type Decision = components["schemas"]["Decision"];
    type Decisions = components["schemas"]["Decisions"];
    type Device = components["schemas"]["Device"];
    type Discard = components["schemas"]["Discard"];
    type Entrant = components["schemas"]["Entrant"];
    type Evening = components["schemas"]["Evening"];
    type EveningLog = components["schemas"]["EveningLog"];
    type EveningSummary = components["schemas"]["EveningSummary"];
    type EveningUpdate = components["schemas"]["EveningUpdate"];
    type Exchange = components["schemas"]["Exchange"];
    type Fairness = components["schemas"]["Fairness"];
    type Fault = components["schemas"]["Fault"];
    type Figures = components["schemas"]["Figures"];
    type Finish = components["schemas"]["Finish"];
    type FormLimits = components["schemas"]["FormLimits"];
    type Fortune = components["schemas"]["Fortune"];
    type Game = components["schemas"]["Game"];
    type GameOption = components["schemas"]["GameOption"];
    type GameProgress = components["schemas"]["GameProgress"];
    type GameSummary = components["schemas"]["GameSummary"];
    type Goal = components["schemas"]["Goal"];
    type Grade = components["schemas"]["Grade"];
    type GradedGame = components["schemas"]["GradedGame"];
    type Habit = components["schemas"]["Habit"];
    type Happening = components["schemas"]["Happening"];
    type Health = components["schemas"]["Health"];
    type Hello = components["schemas"]["Hello"];
    type Hint = components["schemas"]["Hint"];
    type HintGiven = components["schemas"]["HintGiven"];
    type HintTaken = components["schemas"]["HintTaken"];
    type Invitation = components["schemas"]["Invitation"];
    type JudgedPuzzle = components["schemas"]["JudgedPuzzle"];
    type Kind = components["schemas"]["Kind"];
    type KnownMember = components["schemas"]["KnownMember"];
    type Leave = components["schemas"]["Leave"];
    type LessonHeading = components["schemas"]["LessonHeading"];
    type LessonMoves = components["schemas"]["LessonMoves"];
    type LessonTurn = components["schemas"]["LessonTurn"];
    type Level = components["schemas"]["Level"];
    type LinkWish = components["schemas"]["LinkWish"];
    type LogLine = components["schemas"]["LogLine"];
    type Look = components["schemas"]["Look"];
    type ManualPage = components["schemas"]["ManualPage"];
    type Mark = components["schemas"]["Mark"];
    type Me = components["schemas"]["Me"];
    type Member = components["schemas"]["Member"];
    type MemberChange = components["schemas"]["MemberChange"];
    type Members = components["schemas"]["Members"];
    type Merge = components["schemas"]["Merge"];
    type Missed = components["schemas"]["Missed"];
    type MissedDeal = components["schemas"]["MissedDeal"];
    type Moment = components["schemas"]["Moment"];
    type MoveKey = components["schemas"]["MoveKey"];
    type Mover = components["schemas"]["Mover"];
    type MyChallenges = components["schemas"]["MyChallenges"];
    type MyCircles = components["schemas"]["MyCircles"];
    type MyEvenings = components["schemas"]["MyEvenings"];
    type MyGames = components["schemas"]["MyGames"];
    type MyPlay = components["schemas"]["MyPlay"];
    type NameChange = components["schemas"]["NameChange"];
    type NamedPerson = components["schemas"]["NamedPerson"];
    type NamedRules = components["schemas"]["NamedRules"];
    type NamelessView = components["schemas"]["NamelessView"];
    type NamesEntry = components["schemas"]["NamesEntry"];
    type NamesQuery = components["schemas"]["NamesQuery"];
    type NamesRead = components["schemas"]["NamesRead"];
    type NamesReading = components["schemas"]["NamesReading"];
    type NewBlock = components["schemas"]["NewBlock"];
    type NewChallenge = components["schemas"]["NewChallenge"];
    type NewEvening = components["schemas"]["NewEvening"];
    type NewPasskey = components["schemas"]["NewPasskey"];
    type NewTable = components["schemas"]["NewTable"];
    type NextMoves = components["schemas"]["NextMoves"];
    type Notice = components["schemas"]["Notice"];
    type OnScreen = components["schemas"]["OnScreen"];
    type OpenTable = components["schemas"]["OpenTable"];
    type OpenTables = components["schemas"]["OpenTables"];
    type OptionValue = components["schemas"]["OptionValue"];
    type Order = components["schemas"]["Order"];
    type Outcome = components["schemas"]["Outcome"];
    type OwnGame = components["schemas"]["OwnGame"];
    type PadAnswer = components["schemas"]["PadAnswer"];
    type PadEntry = components["schemas"]["PadEntry"];
    type PadGame = components["schemas"]["PadGame"];
    type PadGames = components["schemas"]["PadGames"];
    type PadLine = components["schemas"]["PadLine"];
    type PadQuestion = components["schemas"]["PadQuestion"];
    type PadRow = components["schemas"]["PadRow"];
    type Part = components["schemas"]["Part"];
    type Partner = components["schemas"]["Partner"];
    type PartnershipWins = components["schemas"]["PartnershipWins"];
    type Passkey = components["schemas"]["Passkey"];
    type PasskeyOptions = components["schemas"]["PasskeyOptions"];
    type PasskeyWish = components["schemas"]["PasskeyWish"];
    type PastGame = components["schemas"]["PastGame"];
    type PhonesUpdate = components["schemas"]["PhonesUpdate"];
    type PickName = components["schemas"]["PickName"];
    type Placing = components["schemas"]["Placing"];
    type Plain = components["schemas"]["Plain"];
    type Play = components["schemas"]["Play"];
    type Played = components["schemas"]["Played"];
    type PosedPuzzle = components["schemas"]["PosedPuzzle"];
    type Position = components["schemas"]["Position"];
    type Preset = components["schemas"]["Preset"];
    type Proof = components["schemas"]["Proof"];
    type ProxyMove = components["schemas"]["ProxyMove"];
    type PuzzleAnswer = components["schemas"]["PuzzleAnswer"];
    type Question = components["schemas"]["Question"];
    type QueueLoad = components["schemas"]["QueueLoad"];
    type RatedResult = components["schemas"]["RatedResult"];
    type Rating = components["schemas"]["Rating"];
    type Readmit = components["schemas"]["Readmit"];
    type Recall = components["schemas"]["Recall"];
    type RecoveryCode = components["schemas"]["RecoveryCode"];
    type Refused = components["schemas"]["Refused"];
    type Rejected = components["schemas"]["Rejected"];
    type Remove = components["schemas"]["Remove"];
    type Rename = components["schemas"]["Rename"];
    type ReportScore = components["schemas"]["ReportScore"];
    type Result = components["schemas"]["Result"];
    type Review = components["schemas"]["Review"];
    type ReviewedDeal = components["schemas"]["ReviewedDeal"];
    type ReviewedSeat = components["schemas"]["ReviewedSeat"];
    type Rewrite = components["schemas"]["Rewrite"];
    type RoundDrawn = components["schemas"]["RoundDrawn"];
    type Row = components["schemas"]["Row"];
    type Rule = components["schemas"]["Rule"];
    type RulesChange = components["schemas"]["RulesChange"];
    type RulesInForce = components["schemas"]["RulesInForce"];
    type Score = components["schemas"]["Score"];
    type Season = components["schemas"]["Season"];
    type Seat = components["schemas"]["Seat"];
    type SeatCalls = components["schemas"]["SeatCalls"];
    type Secret = components["schemas"]["Secret"];
    type Sentence = components["schemas"]["Sentence"];
    type ServerMessage = components["schemas"]["ServerMessage"];
    type SetClock = components["schemas"]["SetClock"];
    type SheetsUpdate = components["schemas"]["SheetsUpdate"];
    type Shortcuts = components["schemas"]["Shortcuts"];
    type Shown = components["schemas"]["Shown"];
    type Sit = components["schemas"]["Sit"];
    type StandIn = components["schemas"]["StandIn"];
    type StandingsUpdate = components["schemas"]["StandingsUpdate"];
    type Status = components["schemas"]["Status"];
    type Stay = components["schemas"]["Stay"];
    type Step = components["schemas"]["Step"];
    type StepEvent = components["schemas"]["StepEvent"];
    type Strike = components["schemas"]["Strike"];
    type Studied = components["schemas"]["Studied"];
    type StudiedCondition = components["schemas"]["StudiedCondition"];
    type StudiedDifference = components["schemas"]["StudiedDifference"];
    type StudiedMove = components["schemas"]["StudiedMove"];
    type StudyQuestion = components["schemas"]["StudyQuestion"];
    type Suggested = components["schemas"]["Suggested"];
    type Table = components["schemas"]["Table"];
    type TableReview = components["schemas"]["TableReview"];
    type TableRules = components["schemas"]["TableRules"];
    type TableSheet = components["schemas"]["TableSheet"];
    type TableUpdate = components["schemas"]["TableUpdate"];
    type TakeUp = components["schemas"]["TakeUp"];
    type Talk = components["schemas"]["Talk"];
    type Tally = components["schemas"]["Tally"];
    type TellApart = components["schemas"]["TellApart"];
    type Temperament = components["schemas"]["Temperament"];
    type TileFacts = components["schemas"]["TileFacts"];
    type Topic = components["schemas"]["Topic"];
    type Trick = components["schemas"]["Trick"];
    type TypedKey = components["schemas"]["TypedKey"];
    type Undertaking = components["schemas"]["Undertaking"];
    type Undo = components["schemas"]["Undo"];
    type Update = components["schemas"]["Update"];
    type UseScreen = components["schemas"]["UseScreen"];
    type Verdict = components["schemas"]["Verdict"];
    type Verified = components["schemas"]["Verified"];
    type View = components["schemas"]["View"];
    type WantedGame = components["schemas"]["WantedGame"];
    type Watcher = components["schemas"]["Watcher"];
    type WeighedMove = components["schemas"]["WeighedMove"];
    type Wins = components["schemas"]["Wins"];
    type Word = components["schemas"]["Word"];
    type You = components["schemas"]["You"];
    type YouUpdate = components["schemas"]["YouUpdate"];
}
