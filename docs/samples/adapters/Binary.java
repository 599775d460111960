import java.util.Scanner;

class Binary {
    public static void main(String[] arguments) {
        var input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] given = input.nextLine().replaceAll("[\\[\\]]", "").split(",");
            int shifted = Integer.parseInt(given[0]) >>> Integer.parseInt(given[1]);
            System.out.println("\"" + Integer.toBinaryString(shifted) + "\"");
        }
    }
}
